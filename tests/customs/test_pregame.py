from datetime import timedelta

import pytest
from django.utils import timezone

from games import setups
from games.models import QueueItem
from games.services.hosting import signups
from tests.table import STARCRAFT, open_signups, start_game, words

PREGAME = timedelta(hours=12)
CLASSIC = {
    "Ada": ["mafia", "vanilla"],
    "Bo": ["mafia", "vanilla"],
    "Cy": ["town", "cop"],
    **{name: ["town", "vanilla"] for name in ("Di", "Ed", "Flo", "Gus")},
}


@pytest.fixture
def pregame(clock):
    return start_game(clock, STARCRAFT, pregame_length=PREGAME, confirmations=3)


def wanted(table):
    items = table.game.queue.filter(kind=QueueItem.Kind.REPLACEMENT, settled_at=None)
    return {item.seat.name for item in items}


def test_a_game_has_no_pregame_unless_its_host_asks(night_one):
    assert "Pregame" not in night_one.marine.sees()
    assert "I have read my role" not in night_one.marine.sees()


def test_in_the_pregame_a_player_reads_their_role_and_is_asked_to_confirm(pregame):
    page = pregame.medic.sees()

    assert "Pregame" in page
    assert "Medic" in page
    assert "Confirmed: 0 of the 3 needed" in page
    assert "I have read my role" in page


def test_the_thread_and_orders_wait_for_the_pregame_to_end(pregame):
    assert "thread opens when the pregame ends" in pregame.marine.posts("Hello")
    assert "open when the pregame ends" in pregame.hyb.orders("attack", pregame.marine)
    assert "runs its full length" in pregame.marine.is_ready()


def test_a_team_talks_in_the_pregame_though_its_channel_is_closed_by_day(clock):
    table = start_game(
        clock, CLASSIC, "classic", pregame_length=PREGAME, switches=["night-talk-only"]
    )
    den = table.ada.viewer.channels[1].name

    table.ada.posts("Who shall we take?", den)
    assert "Who shall we take?" in table.bo.sees(table.bo.channel(den))

    table.close()
    assert "closed by day" in table.ada.posts("And now?", den)


def test_enough_confirmations_start_the_first_phase_with_its_whole_length(pregame, clock):
    clock.run(hours=2)
    for player in (pregame.cere, pregame.ghost, pregame.high):
        assert pregame.phase.is_pregame
        player.submits("confirm/")
    clock.run(seconds=1)

    assert not pregame.phase.stage
    assert pregame.phase.deadline == timezone.now() + timedelta(hours=24)
    assert "Night 1 has begun" in pregame.marine.sees()
    assert wanted(pregame) == {"Hyb", "Inf", "Marine", "Medic", "Tech"}


def test_the_pregame_ends_on_time_whoever_has_confirmed(pregame):
    pregame.cere.submits("confirm/")
    pregame.close()

    assert (pregame.phase.serial, pregame.phase.stage) == (1, "")
    assert wanted(pregame) == STARCRAFT.keys() - {"Cere"}
    assert "Did not confirm their role" in pregame.mod.sees("dashboard/")


def test_a_late_confirmation_takes_the_seat_off_the_list(pregame):
    pregame.close()
    assert "you may be replaced" in pregame.tech.sees()

    pregame.tech.submits("confirm/")

    assert "Tech" not in wanted(pregame)
    assert "you may be replaced" not in pregame.tech.sees()


def test_a_moderator_is_told_what_ending_the_pregame_does(pregame):
    assert "End the pregame Night 1 begins" in pregame.mod.sees("dashboard/clock/close/")


def test_only_moderators_see_who_has_not_confirmed(pregame):
    pregame.cere.submits("confirm/")

    assert "Waiting for: Ghost, High" in pregame.mod.sees("dashboard/")
    assert "Waiting for" not in pregame.marine.sees()


def test_a_replacement_in_the_pregame_confirms_for_themselves(pregame):
    pregame.cere.submits("confirm/")
    newcomer = pregame.member("Newcomer")
    path = f"dashboard/seats/{pregame.cere.key}/replace/"
    pregame.mod.submits(path, newcomer="Newcomer", reason="Away")

    assert "I have read my role" in newcomer.sees()


def test_a_paused_pregame_is_not_ended_by_a_confirmation(pregame):
    pregame.mod.submits("dashboard/clock/pause/", reason="A slip")

    assert "paused" in words(pregame.cere.submits("confirm/"))
    assert pregame.cere.viewer.seat.must_confirm


def test_bots_count_as_confirmed_and_do_nothing_until_the_pregame_ends(clock):
    table = open_signups(
        clock, size=8, pregame_length=PREGAME, confirmations=3, starts_when_full=False
    )
    ada = table.member("Ada")
    signups.join(ada.viewer)
    signups.fill_with_bots(table.mod.viewer)
    signups.start_now(table.mod.viewer)
    clock.run(hours=11)

    assert not table.game.entries.exists()
    assert "Confirmed: 7 of the 8 needed" in ada.sees()

    ada.submits("confirm/")
    for _ in range(23):
        clock.run(hours=1)
    assert table.game.entries.exists()


GAGGED = """
[overlays.gagged]
name = "Gagged"
description = "Cannot post in private channels."
traits = ["gag"]

[traits.gag]
name = "Gag"
kind = "forbid"
what = ["channels"]
"""


def test_the_pregame_does_not_ungag_a_player_who_may_not_post_in_channels(clock):
    table = start_game(
        clock,
        CLASSIC | {"Ada": ["mafia", "vanilla", "gagged"]},
        "classic",
        source=setups.builtin_source("classic") + GAGGED,
        pregame_length=PREGAME,
        switches=["night-talk-only"],
    )
    den = table.ada.viewer.channels[1].name
    table.ada.posts("Mmph", den)
    table.bo.posts("Poor Ada", den)

    page = table.bo.sees(table.bo.channel(den))
    assert "Poor Ada" in page
    assert "Mmph" not in page
