"""A season is started, and a player finds their rating and hides it."""

import pytest

from tests.browser import standard
from tests.browser.people import DESK, PHONE, Person
from tests.ratings.playing import FIVE, TOWN, play
from tests.table import Member


@pytest.mark.slow
def test_a_player_finds_their_rating_and_hides_it(new_context, clock):
    root = Person(new_context, Member("Root", is_staff=True), DESK).opens("/admin/")
    root.presses("Ratings")
    for name in ("Winter league", "Spring league"):
        root.fills("Name of the season", name)
        root.presses("Start the season")
        root.sees(f"{name} has begun.")
    root.looks("ratings-admin")
    table = play(clock, "town", cast={**FIVE, "W" * 32: TOWN})
    root.presses("Leaderboard")
    root.presses("This season")
    root.sees("Spring league")
    root.looks("ratings-season")

    ada = Person(new_context, table.ada, PHONE).opens("/")
    ada.presses("Leaderboard")
    ada.sees("Your rating")
    ada.looks("ratings-leaderboard")
    assert not standard.faults(ada.page) + standard.faults_in_the_dark(ada.page)
    ada.presses("Members")
    ada.sees("Member since")
    ada.looks("ratings-members")
    ada.fills("Start of a nickname", "AD")
    ada.presses("Search")
    ada.does_not_see("Bram")
    assert not standard.faults(ada.page)
    ada.presses("Ada", "main")
    ada.presses("Hide my rating")
    ada.sees("hidden from others")
    ada.looks("ratings-profile")
    assert not standard.faults(ada.page)
    ada.presses("How ratings work")
    ada.sees("Which games count")
    ada.looks("ratings-explained")
