"""When a report about a game opens, and what can be done before. `tests/secrecy` has its twins."""

from datetime import timedelta

import pytest

from mafia_site import outbox
from mafia_site.accounts import deletion
from tests.afterwards.endings import end, undo_last_close
from tests.safety.reporting import (
    administrator,
    inbox,
    is_banned,
    page_of,
    reads,
    reports_post,
    says,
    sends,
    waiting,
)
from tests.snapshots import snapshotted
from tests.table import STARCRAFT, start_game


@pytest.fixture
@snapshotted
def masked(clock):
    table = start_game(clock, STARCRAFT, anonymous=True)
    table.close()
    return table


def steps_in(admin, table):
    sends(admin, f"/admin/games/{table.slug}/", reason="A report")


def threat_in_the_hive(table):
    reports_post(table.inf, says(table.cere, "A threat", "Hive"), "Hive", words="It scared me")


def test_a_sealed_report_opens_and_is_announced_when_the_game_ends(night_one):
    root = administrator()
    threat_in_the_hive(night_one)
    assert (waiting(root), inbox(root)) == ([], [])

    end(night_one, "zerg")
    outbox.run_due()

    assert inbox(root) == ["A report is waiting for an administrator."]
    assert "It scared me Reported by Inf Account Cere" in reads(root, waiting(root)[0])


def test_a_sealed_report_opens_only_to_the_administrator_who_steps_in(night_one):
    root, rhea = administrator(), administrator("Rhea")
    threat_in_the_hive(night_one)

    steps_in(root, night_one)

    assert "A threat" in reads(root, waiting(root)[0])
    assert rhea.client.get(waiting(root)[0]).status_code == 404


@pytest.mark.slow
def test_an_ending_that_is_held_and_undone_opens_nothing(clock):
    cast = {"Ada": ["town", "vanilla"], "Bram": ["mafia", "vanilla"], "Cleo": ["town", "cop"]}
    table = start_game(clock, cast, "classic", review_hold=timedelta(hours=1))
    root = administrator()
    while table.phase.kind != "day":
        table.close()
    reports_post(table.ada, says(table.bram, "Fools"), reason="cheating")
    table.ada.votes(table.bram)
    table.cleo.votes(table.bram)
    table.close()
    assert (table.phase.status, waiting(root)) == ("review", [])

    undo_last_close(table)

    assert (waiting(root), inbox(root)) == ([], [])


def test_a_public_post_can_be_dealt_with_at_once_without_the_reporter_or_their_words(day_one):
    root = administrator()
    reports_post(day_one.ghost, says(day_one.hyb, "Fools"), words="As the Ghost I know")
    [case] = waiting(root)

    assert ("Fools" in reads(root, case), "Ghost" in reads(root, case)) == (True, False)
    sends(root, case, do="ban", reason="Rude", days=1)
    assert is_banned(day_one.hyb)


@pytest.mark.slow
def test_a_report_that_is_partly_sealed_cannot_be_dismissed(day_one):
    root = administrator()
    reports_post(day_one.medic, says(day_one.ghost, "Fools"), words="He means me")
    [case] = waiting(root)

    assert "you cannot dismiss it yet" in sends(root, case, do="dismiss")
    assert waiting(root) == [case]


def test_a_post_that_a_moderator_hides_is_sealed_again(day_one):
    root, number = administrator(), says(day_one.hyb, "My role card says")
    reports_post(day_one.ghost, number)

    day_one.mod.submits(f"posts/{number}/hide/", reason="A secret")

    assert waiting(root) == []


@pytest.mark.slow
def test_an_alias_cannot_be_warned_or_banned_from_outside_the_game(masked):
    root = administrator()
    reports_post(masked.ghost, says(masked.hyb, "Fools"))

    assert "no account here" in sends(root, waiting(root)[0], do="ban", reason="Rude")
    assert "Report:" not in reads(root, page_of(masked.hyb))


@pytest.mark.slow
def test_a_report_on_an_alias_stays_when_its_member_leaves(masked):
    root = administrator()
    reports_post(masked.ghost, says(masked.hyb, "Fools"))
    before = reads(root, waiting(root)[0])

    deletion.delete(masked.hyb.user)

    assert reads(root, waiting(root)[0]) == before


@pytest.mark.slow
@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_a_ban_on_an_alias_begins_when_the_game_ends(masked, is_withdrawn):
    root = administrator()
    reports_post(masked.ghost, says(masked.hyb, "Fools"))
    steps_in(root, masked)
    [case] = waiting(root)
    assert "begins when the game ends" in sends(root, case, do="ban", reason="Rude", days=1)
    assert not is_banned(masked.hyb)
    if is_withdrawn:
        sends(root, case, do="withdraw")

    end(masked, "zerg")
    outbox.run_due()

    assert is_banned(masked.hyb) != is_withdrawn
