"""A host runs a finished game again, with its players invited."""

from datetime import timedelta

import pytest

from games.models import Game
from mafia_site.accounts import standing
from tests.filling.lobby import administrator, arranges, told
from tests.hosting.test_host_form import opens
from tests.table import STARCRAFT, Table, start_game, words
from tests.theme.writing import VILLAGE, picture, pictures_in, portrays, saved, writes


@pytest.fixture
def over(night_one):
    night_one.mod.rules("abandon")
    return night_one


def form(table):
    return opens(table.mod.client, f"{table.url}again/")


def again(table, **changes):
    reply = form(table).sends(**changes).reply
    assert reply.status_code == 302, words(reply)
    new = Table(reply.url, table.clock)
    new.mod = new.member(table.mod.name)
    return new


def invitations(member):
    return [each for each in told(member) if "you are invited" in each]


@pytest.mark.slow
def test_the_new_game_has_the_old_one_s_terms_and_dice_of_its_own(clock):
    terms = {"day_length": timedelta(hours=30), "allows_wills": True, "switches": ["closed"]}
    old = start_game(clock, VILLAGE, "classic", anonymous=True, **terms)
    old.mod.rules("abandon")
    assert "Run it again" in old.mod.sees()

    before, after = old.game, again(old).game

    for field in (*terms, "anonymous", "frozen_setup_id", "edited_cast", "size"):
        assert getattr(after, field) == getattr(before, field)
    assert after.secret != before.secret


def test_its_players_are_invited_once_but_not_the_banned_or_the_replaced(night_one):
    old = night_one
    old.mod.submits(f"dashboard/seats/{old.tech.key}/replace/", bot="on", reason="Away")
    old.mod.rules("abandon")
    standing.ban(old.medic.user, "Spam")
    page = form(old)

    assert page.sends().reply.url == page.sends().reply.url
    assert [len(invitations(each)) for each in (old.ghost, old.medic, old.tech)] == [1, 0, 0]


@pytest.mark.slow
def test_a_second_invitation_in_a_day_is_refused_and_the_game_can_go_without(over):
    again(over)

    assert "The limit is 1 invitation" in words(form(over).sends(invites="on").reply)
    again(over)
    assert len(invitations(over.ghost)) == 1


@pytest.mark.parametrize("later", ["invitation", "public"])
@pytest.mark.slow
def test_the_notice_lets_a_player_into_an_invitation_game(over, later):
    new = again(over, visibility="invitation")
    assert invitations(over.ghost)
    Game.objects.filter(slug=new.slug).update(visibility=later)

    path = over.ghost.user.notices.first().path

    assert "Join this game" in words(over.ghost.client.get(path, follow=True))


@pytest.mark.slow
def test_the_players_of_a_queued_game_are_invited_when_it_opens(over):
    root = administrator(approves=True)
    new = again(over)
    assert not invitations(over.ghost)

    arranges(root, new, "approve")

    assert len(invitations(over.ghost)) == 1


@pytest.mark.slow
def test_only_its_host_can_run_a_game_again_and_only_once_it_is_over(night_one):
    assert "Only a finished game" in night_one.mod.sees("again/")
    night_one.mod.rules("abandon")

    assert night_one.ghost.get("again/").status_code == 404


@pytest.mark.slow
def test_a_host_who_played_plays_again(clock):
    old = start_game(clock, STARCRAFT, host="Marine", host_plays=True)
    Game.objects.update(status="abandoned")

    assert "You have a seat" in again(old).mod.sees()
    assert not invitations(old.marine)


@pytest.mark.slow
def test_the_theme_comes_too_but_not_for_a_host_who_plays(
    clock, django_capture_on_commit_callbacks
):
    old = start_game(clock, VILLAGE, "classic")
    saved(writes(old, "opening", "Fog on the moor"))
    saved(portrays(old, old.ada, name="The Herbalist", new_portrait=picture()))
    old.mod.rules("abandon")
    assert "a host who plays cannot have it" in words(form(old).sends(part="play").reply)

    with django_capture_on_commit_callbacks(execute=True):
        new = again(old)

    [shown] = pictures_in(new.mod.get("theme/"))
    assert new.mod.get(shown).status_code == 200
    assert "Fog on the moor" in new.member().sees()
    assert "Herbalist" not in new.member().sees()
    assert new.member().get(shown).status_code == 404
