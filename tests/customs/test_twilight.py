from datetime import timedelta

import pytest
from django.utils import timezone

from games.selectors.afterwards import fairness
from tests.table import start_game

CAST = {
    "Ada": ["mafia", "vanilla"],
    "Bo": ["mafia", "vanilla"],
    "Cy": ["town", "day-vigilante"],
    **{name: ["town", "vanilla"] for name in ("Di", "Ed", "Flo", "Gus", "Hal", "Io")},
}
HOUR = timedelta(hours=1)


@pytest.fixture
def twilight(clock):
    """Five of nine have voted for Ada."""
    table = start_game(clock, CAST, "classic", twilight_length=HOUR, switches=["hammer"])
    for voter in (table.di, table.ed, table.flo, table.gus, table.hal):
        voter.votes(table.ada)
    clock.run(seconds=1)
    return table


def shoot(table, target):
    [offer] = table.cy.viewer.offers
    return table.cy.orders(offer.ability, target)


def test_a_majority_begins_twilight_and_the_report_waits_for_its_end(twilight):
    assert "You can still post and give day orders" in twilight.io.sees()
    assert twilight.phase.deadline == timezone.now() + HOUR
    assert twilight.dead == set()

    twilight.close()

    assert twilight.dead == {"Ada"}
    assert twilight.phase.kind == "night"


def test_a_day_that_runs_out_has_a_twilight_too_and_a_night_has_none(clock):
    table = start_game(clock, CAST, "classic", twilight_length=HOUR)
    stages = []
    for _ in range(3):
        table.close()
        stages.append((table.phase.kind, table.phase.stage))

    assert stages == [("day", "twilight"), ("night", ""), ("day", "")]


def test_the_thread_stays_open_but_no_vote_can_change(twilight):
    twilight.ada.posts("You will be sorry.")

    assert "You will be sorry." in twilight.io.sees()
    assert "votes are final" in twilight.di.votes("abstain")
    assert "votes are final" in twilight.di.posts("**Vote: Bo**")


def test_a_day_order_works_in_twilight_and_a_voters_death_saves_nobody(twilight, clock):
    shoot(twilight, twilight.di)
    clock.run(minutes=1)
    assert (twilight.dead, twilight.phase.stage) == ({"Di"}, "twilight")

    twilight.close()

    assert twilight.dead == {"Di", "Ada"}


def test_nobody_else_is_eliminated_if_the_condemned_dies_in_twilight(twilight):
    shoot(twilight, twilight.ada)
    assert "Ada has the most votes but is already dead" in twilight.io.sees()
    twilight.close()

    assert twilight.dead == {"Ada"}


def test_review_comes_after_twilight(clock):
    table = start_game(clock, CAST, "classic", twilight_length=HOUR, review_hold=HOUR)
    table.close()
    assert table.phase.status == "open"

    table.close()
    assert table.phase.status == "review"


@pytest.mark.parametrize(("unlock", "dead"), [("on", set()), ("", {"Ada"})])
def test_an_undo_opens_the_vote_again_only_if_it_unlocks_orders(twilight, unlock, dead):
    twilight.close()
    undo = {"reason": "A slip", "unlock": unlock, "time_0": 1, "time_1": "hours"}
    twilight.mod.submits("dashboard/undo/", **undo)
    twilight.mod.submits("dashboard/clock/resume/", reason="Go on")
    twilight.di.votes("abstain")
    while twilight.phase.kind == "day":
        twilight.close()

    assert twilight.dead == dead


def test_a_game_with_twilight_replays_from_its_record(twilight):
    shoot(twilight, twilight.di)
    twilight.close()
    twilight.mod.rules("abandon")

    assert fairness.check(twilight.mod.viewer, "").differences == []
    assert "Ada" in twilight.io.sees("votes/")
