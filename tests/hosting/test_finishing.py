"""The record of finishing games, beside each name at sign-up."""

import pytest

from games.selectors.hosting import signup
from tests.afterwards.endings import VILLAGE, end, short_game
from tests.live.test_queries import queries
from tests.table import open_signups, start_game, words

FIVE = dict(list(VILLAGE.items())[:3]) | dict.fromkeys(("Hal", "Ivy"), VILLAGE["Hal"])


def joined(clock, *names, **settings):
    table = open_signups(clock, starts_when_full=False, **settings)
    for name in names:
        table.member(name).submits("join/")
    return table


def test_dying_is_finishing_but_being_replaced_or_modkilled_is_not(clock):
    table = start_game(clock, FIVE | {"Jo": VILLAGE["Hal"]}, "classic")
    table.mod.rules("kill", table.ada)
    table.mod.rules("modkill", table.hal)
    table.mod.submits(
        f"dashboard/seats/{table.cleo.key}/replace/",
        newcomer=table.member("Sub").name,
        reason="Ill",
    )
    table.mod.submits(f"dashboard/seats/{table.ivy.key}/share/", member=table.member("Pal").name)
    table.close()
    later = joined(clock, "Ada", "Hal", "Cleo", "Sub", "Pal", "Zed")
    assert later.member().sees().count("New here") == 6

    end(table, "town")

    page = later.member().sees()
    for name in ("Ada", "Sub", "Pal"):
        assert f"{name} Finished 1 of 1" in page
    assert "Hal Finished 0 of 1" in page
    assert "Cleo Finished 0 of 1" in page
    assert "Zed New here" in page


@pytest.mark.slow
def test_it_counts_the_games_that_a_profile_does(clock):
    short_game(clock, "town", visibility="invitation")
    short_game(clock, "town", options=[])
    short_game(clock, "town", pace="practice")
    abandoned = start_game(clock, FIVE, "classic")
    abandoned.mod.rules("abandon")
    assert abandoned.game.status == "abandoned"

    assert "Ada Finished 1 of 1" in joined(clock, "Ada").member().sees()


def test_moderators_see_the_records_of_those_who_offer_to_replace(clock, night_one):
    short_game(clock, "town")
    night_one.member("Ada").submits("join/")

    assert "Ada Finished 1 of 1" in night_one.mod.sees("dashboard/people/")
    assert "Ada (Finished 1 of 1)" in words(night_one.mod.get("dashboard/seats/1/replace/"))


def test_the_list_costs_the_same_for_one_name_or_four(clock):
    viewers = [joined(clock, *names).mod.viewer for names in (["Ada"], ["Ada", "Bo", "Cy", "Di"])]

    few, many = (queries(lambda each=each: signup.sheet(each)) for each in viewers)

    assert few == many
