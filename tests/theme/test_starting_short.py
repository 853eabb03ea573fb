"""Assignments and characters, when fewer play than the theme was written for."""

import pytest

from games.engine import Casting
from games.selectors.theme import places
from games.services.hosting import new_games
from tests.afterwards.endings import end
from tests.table import open_signups
from tests.theme.test_assigning import assigns, start
from tests.theme.writing import portrays, saved

MAFIA_1, MAFIA_2 = (places.key(Casting("mafia", "vanilla"), copy) for copy in (0, 1))
TOWN_7 = places.key(Casting("town", "vanilla"), 6)


@pytest.fixture
def table(clock):
    table = open_signups(
        clock, "classic", cast_plan="mountainous", size=9, minimum=5, allows_pairs=True
    )
    for name in ("Ada", "Bram", "Cleo", "Dov", "Eve"):
        table.players[name] = table.member(name)
        table.players[name].submits("join/")
    saved(portrays(table, MAFIA_2, name="Moriarty"))
    saved(portrays(table, TOWN_7, name="Watson"))
    return table


def holders(table, character):
    return [name for name, each in table.players.items() if character in each.sees()]


def test_an_assignment_holds_with_its_character_and_checks_out(table):
    saved(assigns(table, {"Bram": MAFIA_2}))
    start(table)

    assert table.game.state.seats[table.bram.key].casting.team == "mafia"
    assert holders(table, "Moriarty") == ["Bram"]
    assert "the dice dealt theirs" not in table.mod.sees("log/")
    assert "Everything else follows" in end(table, "town").ada.sees("dice/")


def test_written_places_are_dealt_before_blank_ones(table):
    start(table)

    assert [len(holders(table, each)) for each in ("Moriarty", "Watson")] == [1, 1]


def test_the_log_says_when_a_role_has_too_few_copies(table):
    assigns(table, {"Ada": MAFIA_1, "Bram": MAFIA_2})
    start(table)

    assert "too few of the role assigned to Bram" in table.mod.sees("log/")


def test_an_assignment_outlasts_a_cut_in_the_seats(table):
    assigns(table, {"Bram": TOWN_7})
    new_games.change(table.mod.viewer, {"size": 6})

    assert "Vanilla (Town) 7 · Watson" in table.mod.sees("theme/seats/")
    assert "now has fewer of this role" in table.mod.sees("theme/")
    saved(assigns(table, {"Bram": TOWN_7}))
    start(table)
    assert holders(table, "Watson") == ["Bram"]


def test_a_partner_keeps_the_assignment_of_an_owner_who_leaves(table):
    partner = table.member("Finn")
    partner.submits("share/", owner="Bram")
    table.bram.submits("share/answer/", do="agree", name="Finn")
    assigns(table, {"Bram": MAFIA_2})
    table.bram.submits("leave/")
    start(table)

    assert partner.viewer.seat.is_assigned
    assert "Moriarty" in partner.sees()


def test_the_log_tells_places_apart(table):
    assigns(table, {"Bram": TOWN_7})
    start(table)
    portrays(table, table.bram, name="Wiggins")

    log = table.mod.sees("log/")
    assert "Edited the theme: Vanilla (Town) 7." in log
    assert "Edited the theme: Bram · Vanilla (Town)." in log
