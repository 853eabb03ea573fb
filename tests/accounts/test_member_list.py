"""Anyone can find a member by the start of their nickname."""

import html
import re

import pytest

from mafia_site.accounts import deletion, standing
from mafia_site.accounts.models import User

pytestmark = pytest.mark.django_db


def names(page):
    return re.findall(r'href="/members/\d+/"><bdi>(.*?)</bdi>', html.unescape(page.text))


def follow(client, page, relation):
    found = re.search(rf'rel="{relation}" href="([^"]+)"', page.text)
    return found and client.get("/members/" + html.unescape(found[1]))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("", ["Ada", "O’Neil", "Straße", "Zo e", "Zoë", "影"]),
        (" @ZO", ["Zo e", "Zoë"]),
        ("zo  E", ["Zo e"]),
        ("zoe\u0308", ["Zoë"]),
        ("ＡＤ\x00", ["Ada"]),
        ("strass", ["Straße"]),
        ("o'n", ["O’Neil"]),
        ("影", ["影"]),
        ("da", []),
        ("%", []),
    ],
)
def test_a_search_takes_any_spelling_of_a_nicknames_start(client, typed, found):
    for name in ("Zoë", "影", "Ada", "Zo e", "Straße", "O’Neil"):
        User.objects.create_user(name)

    assert names(client.get("/members/", {"q": typed})) == found


def test_the_list_does_not_give_a_ban_away(client):
    member = User.objects.create_user("Spam")
    before = client.get("/members/").text
    standing.ban(member, "Spam")

    assert client.get("/members/").text == before


def test_the_stand_in_for_former_members_is_not_listed(client):
    deletion.former_member()

    assert "Nobody has joined yet" in client.get("/members/").text


def test_a_search_is_paged_both_ways(client):
    wanted = [f"p {number:03}" for number in range(105)]
    User.objects.bulk_create(User(username=name, name_key=name) for name in ["a", *wanted, "z"])
    first = client.get("/members/", {"q": "P"})
    second = follow(client, first, "next")
    third = follow(client, second, "next")

    assert names(first) + names(second) + names(third) == wanted
    assert follow(client, first, "prev") is follow(client, third, "next") is None
    assert names(follow(client, third, "prev")) == names(second)
