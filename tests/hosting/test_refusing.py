"""A host refuses a sign-up."""

import pytest

from tests.afterwards.endings import VILLAGE
from tests.table import open_signups, start_game, words

REFUSED = "The host has refused your sign-up for this game."


@pytest.fixture
def table(clock):
    table = open_signups(clock, "classic", size=3, allows_pairs=True, starts_when_full=False)
    for name in ("Ada", "Bo", "Cy", "Di"):
        table.players[name] = table.member(name)
        table.players[name].submits("join/")
    return table


def test_the_refused_is_told_why_and_the_seat_goes_to_the_next(table):
    page = table.mod.submits("refuse/", member="bo", reason=" Too <b>loud</b> ")

    assert "Bo Too <b>loud</b> Take back" in words(page)
    assert table.bo.user.notices.get().text == (
        "The host has refused your sign-up for The long night. Their reason: Too <b>loud</b>"
    )
    assert "You have a seat" in table.di.sees()


def test_the_refused_has_no_way_back_in(table):
    table.mod.submits("refuse/", member="Bo")

    assert f"You cannot join. {REFUSED}" in table.bo.sees()
    for path in ("join/", "join/anyway/", "share/"):
        assert words(table.bo.submits(path, owner="Ada")).count(REFUSED) == 2
    table.mod.submits("signups/", do="start")
    assert REFUSED in words(table.bo.submits("join/"))
    for path in ("replace/", "share/"):
        tried = table.mod.submits(
            f"dashboard/seats/1/{path}", newcomer="Bo", member="Bo", reason="Ill"
        )
        assert "Bo's sign-up was refused" in words(tried)


def test_a_refusal_can_be_taken_back(table):
    table.mod.submits("refuse/", member="Bo")

    table.mod.submits("refuse/", take_back="Bo")

    assert "You may join The long night again" in table.bo.user.notices.first().text
    assert "You are on the waiting list" in words(table.bo.submits("join/"))


def test_only_someone_on_the_list_can_be_refused_and_only_by_those_who_run_it(table):
    page = table.mod.submits("refuse/", member=table.member("Zed").name, reason="Just because")

    assert "Zed is not among those whom you can see on the list" in words(page)
    assert "Just because" in page.text
    assert table.ada.submits("refuse/", member="Bo").status_code == 404


def test_a_host_who_plays_under_aliases_cannot_probe_the_waiting_list(clock):
    table = open_signups(
        clock, "classic", size=3, anonymous=True, host_plays=True, starts_when_full=False
    )
    for name in ("Ada", "Bo", "Cy"):
        table.member(name).submits("join/")

    assert "Cy" not in table.mod.sees("refuse/").split()
    assert "Cy is not among those" in words(table.mod.submits("refuse/", member="Cy"))
    assert "The host cannot be refused" in words(table.mod.submits("refuse/", member="Mod"))


@pytest.mark.slow
def test_a_refused_offer_to_replace_leaves_the_member_a_spectator(clock):
    table = start_game(clock, dict(list(VILLAGE.items())[:3]), "classic", spectators="outsiders")
    zed = table.member("Zed")
    zed.submits("join/")

    table.mod.submits("refuse/", member="Zed")

    assert "Offer to replace" not in zed.sees()
    zed.posts("Still watching", "Spectators")
    assert "Still watching" in zed.sees("c/spectators/")
