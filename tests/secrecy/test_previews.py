"""A link's preview holds only what a signed-out spectator sees, whoever fetches the page."""

import pytest

from games.selectors.hosting import signup
from games.services.hosting import signups
from tests.face.chat import unfolded
from tests.secrecy.looking import undone
from tests.secrecy.worlds import ADDRESS
from tests.table import START, Member, open_signups, start_game

CAST = {"Ada": "cerebrate", "Bo": "ghost", "Cy": "medic", "Di": "marine", "Ed": "marine"}
TWIN = CAST | {"Ada": "ghost", "Bo": "cerebrate"}


def of_the_site():
    return unfolded(Member().client.get("/no-such-page/"))


@pytest.mark.parametrize("anonymous", [False, True])
def test_two_deals_unfold_alike_even_for_those_who_know_them(clock, anonymous):
    seen = []
    for cast, secret in [(CAST, "one secret"), (TWIN, "another secret")]:
        with undone():
            clock.move_to(START)
            table = start_game(clock, cast, secret=secret, anonymous=anonymous, **ADDRESS)
            pages = [each.get() for each in (table.mod, table.ada, table.member())]
            seen += map(unfolded, [*pages, table.mod.get(**{"as": 1})])

    assert seen[0]["og:title"] == "The long night"
    assert all(each == seen[0] for each in seen)


def test_an_anonymous_games_waiting_list_is_not_counted(clock):
    table = open_signups(clock, anonymous=True, size=8, starts_when_full=False)
    signups.fill_with_bots(table.mod.viewer)
    before = unfolded(table.mod.get())

    signups.join(table.member("Ada").viewer)

    assert unfolded(table.mod.get()) == before != of_the_site()


def test_a_private_channel_unfolds_as_a_missing_page_does(night_one):
    page = night_one.cere.get(night_one.cere.channel("Hive"))

    assert (page.status_code, unfolded(page)) == (200, of_the_site())


@pytest.mark.parametrize("visibility", ["private", "invitation"])
def test_so_does_a_game_that_is_not_public(clock, visibility):
    page = open_signups(clock, visibility=visibility).mod.get()

    assert (page.status_code, unfolded(page)) == (200, of_the_site())


def test_so_does_an_invitation_link_though_it_opens_the_game(clock):
    table = open_signups(clock, visibility="invitation")
    page = Member().client.get(signup.invitation(table.mod.viewer), follow=True)

    assert "The long night" in page.text
    assert unfolded(page) == of_the_site()


def test_the_checklist_does_not_tell_of_anothers_private_game(clock):
    staff = Member("Staff").client
    before = staff.get("/admin/").text

    open_signups(clock, visibility="private")
    Member("Ada").client.post("/setups/starcraft/practice/")

    assert "Host the first game" in before
    assert staff.get("/admin/").text == before
