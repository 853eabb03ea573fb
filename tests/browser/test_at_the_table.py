"""Avoiding, refusing, awards and win rates, in browsers."""

import pytest

from games.selectors.afterwards import awards
from tests.afterwards.endings import end
from tests.afterwards.test_win_rates import started
from tests.browser.people import PHONE, Person
from tests.browser.test_before_day_one import is_sound
from tests.table import open_signups

pytestmark = pytest.mark.slow


def test_a_member_is_warned_of_another_whom_the_host_then_refuses(new_context, clock):
    end(started(clock), "town")
    table = open_signups(clock)
    bo = table.member("Bo")
    for member in (bo, table.member("Bartholomew the Younger")):
        member.submits("join/")
    ada = Person(new_context, table.member("Ada"), PHONE).opens(bo.user.get_absolute_url())
    ada.presses("Avoid in games…")
    ada.presses("Add to my list")
    is_sound(ada, "avoid-list")
    ada.opens(table.url).presses("Join this game")
    ada.sees("someone from your avoid list: Bo")
    ada.looks("warned")
    ada.presses("Join anyway")
    ada.sees("You have a seat")

    mod = Person(new_context, table.mod).opens(table.url)
    mod.sees("Finished 1 of 1")
    is_sound(mod, "finishing")
    mod.presses("Refuse a sign-up…")
    mod.chooses("Whom to refuse", "Bo")
    mod.fills("Your reason", "You left my last two games.")
    mod.presses("Refuse")
    mod.sees("Bo is refused")
    is_sound(mod, "refused")


def test_a_player_votes_for_an_award_and_the_game_joins_the_win_rates(new_context, clock):
    table = end(started(clock), "town")
    ada = Person(new_context, table.ada, PHONE).opens(table.url)
    ada.presses("Awards")
    ada.chooses("Best player", "Bo")
    ada.chooses("Funniest", "Cy")
    ada.presses("Save my votes")
    ada.sees("Your votes are saved")
    is_sound(ada, "award-votes")

    clock.move_to(table.game.ended_at + awards.OPEN_FOR)

    ada.opens(f"{table.url}story/").sees("Best player")
    is_sound(ada, "award-winners")
    ada.opens(table.bo.user.get_absolute_url()).sees("Best player")
    ada.looks("award-profile")
    ada.opens("/setups/classic/").presses("Who wins")
    ada.sees("too few to judge by")
    is_sound(ada, "who-wins")
