"""A moderator assigns seats instead of dealing them."""

import pytest

from games.engine import Casting
from games.forms.theme.theme_forms import AssignForm
from games.models import Seat
from games.selectors.hosting import casts
from games.selectors.study import past_counts
from games.selectors.theme import assigning, places
from tests.afterwards.endings import end
from tests.table import open_signups, words
from tests.theme.writing import portrays, saved, writes


@pytest.fixture
def table(clock):
    table = open_signups(clock, "classic", starts_when_full=False)
    for number in range(table.game.size):
        table.players[f"P{number}"] = table.member(f"P{number}")
        table.players[f"P{number}"].submits("join/")
    return table


def cast_of(table):
    return places.assignable(casts.cast(table.game, table.game.size))


def assigns(table, wanted):
    fields = AssignForm(None, assigning.plan(table.mod.viewer)).names
    return table.mod.submits("theme/seats/", **{f: wanted.get(n, "") for f, n in fields.items()})


def start(table):
    table.mod.submits("signups/", do="start")


@pytest.mark.parametrize("count", [1, None], ids=["one", "all"])
def test_assigned_players_get_their_places_and_the_game_checks_out(table, count):
    cast = cast_of(table)
    wanted = dict(list(zip(table.players, reversed(cast), strict=True))[:count])
    portrays(table, wanted["P0"], name="Moriarty")
    saved(assigns(table, wanted))
    start(table)

    seats = table.game.state.seats
    assert all(seats[table.players[name].key].casting == cast[at] for name, at in wanted.items())
    assert "Moriarty" in table.p0.sees()
    table.close()
    dice = end(table, "town").p1.sees("dice/")
    assert "A moderator assigned seats" in dice
    assert "Everything else follows from this secret" in dice
    assert dice.count("was assigned:") == len(wanted)


def test_an_assignment_that_was_altered_afterwards_does_not_check_out(table):
    assigns(table, {"P0": next(iter(cast_of(table)))})
    start(table)
    dealt = end(table, "town").game.state.seats[table.p0.key].casting
    other = next(place for place, each in cast_of(table).items() if each != dealt)
    Seat.objects.filter(is_assigned=True).update(place=other)

    assert "does not check out" in table.p1.sees("dice/")


def test_two_players_cannot_share_a_place(table):
    place = next(iter(cast_of(table)))

    assert "These share one: P0, P1" in words(assigns(table, {"P0": place, "P1": place}))


def test_a_role_that_has_left_the_cast_is_dealt_by_the_dice(table):
    table.game.signups.filter(user=table.p0.user).update(place=places.key(Casting("a", "b"), 0))
    start(table)

    assert "The role assigned to P0 is not in the cast" in table.mod.sees("log/")


def test_seats_cannot_be_assigned_after_the_deal(table):
    start(table)

    assert "can no longer be assigned" in table.mod.sees("theme/seats/")


def test_an_opening_post_does_not_shift_the_count_as_of_a_post(table):
    writes(table, "opening", "Welcome")
    start(table)
    table.p0.votes(table.p1)
    table.mod.rules("kill", table.p0)

    assert [each.post for each in past_counts.day(table.p2.viewer, 1).moments] == [0, 3, 4]
