"""Who is told which of a seat's two holders wrote a post."""

from dataclasses import replace

import pytest
from django.utils import timezone

from games.models import Seat, Tenure
from games.selectors.thread import paging
from tests.polling import OpenPage
from tests.table import STARCRAFT, start_game
from tests.thread.reacting import reacts, seen_by


@pytest.fixture
def table(clock):
    """An anonymous game, in which Nell shares the medic's seat."""
    table = start_game(clock, STARCRAFT, anonymous=True)
    seat, table.players["Nell"] = table.medic.viewer.seat, table.member("Nell")
    Seat.objects.filter(pk=seat.pk).update(is_shared=True)
    Tenure.objects.create(seat=seat, user=table.nell.user, is_second=True, since=timezone.now())
    table.close()
    return table


def test_only_the_moderators_and_its_holders_are_told_until_the_end(table):
    table.nell.posts("Good evening")
    table.tech.posts("And to you")
    informed = replace(table.member("Ivo").viewer, is_informed=True)

    for told in (table.mod, table.medic, table.nell):
        assert told.sees().count("written by") == told.sees().count("written by Nell") == 1
    assert "Nell" not in table.tech.sees() + table.member().sees()
    assert not any(
        p.member for p in paging.page(informed, informed.thread, 1, timezone.now()).posts
    )

    table.mod.rules("abandon")
    assert "written by Nell" in table.member().sees()


def test_open_pages_are_told_alike(table):
    pages = [OpenPage(each) for each in (table.mod, table.medic, table.tech)]
    table.nell.posts("Good evening")

    assert ["Nell" in page.poll() for page in pages] == [True, True, False]


def test_under_aliases_a_holder_is_not_told_who_held_the_seat_before(table):
    table.nell.posts("Good evening")
    Tenure.objects.filter(user=table.nell.user).update(until=timezone.now())

    assert "written by" not in table.medic.sees()
    assert "written by Nell" in table.mod.sees()


def test_two_holders_have_one_reaction(table):
    reacts(table.nell, 1)
    reacts(table.medic, 1)

    assert seen_by(table.medic) == [f"👍 {table.medic.viewer.seat.name}*"]
