"""Members who ask hear of new games and of wanted replacements."""

import pytest

from games.models import Call
from games.services.filling import calls
from mafia_site.accounts.models import Notice, User
from mafia_site.notifications.models import Preferences
from tests.filling.lobby import a_moment_passes, administrator, asks_for, hosts, told
from tests.filling.test_queue import changes
from tests.hosting.test_host_form import opens
from tests.table import Member, words

WANTED = "The long night wants a replacement."


def is_advertised(table):
    on_the_home_page = "Replacement wanted" in words(Member().client.get("/"))
    assert on_the_home_page == ("wants a replacement" in table.member().sees())
    return on_the_home_page


def test_only_those_who_asked_hear_of_a_new_public_game(clock, mail):
    ada, bo, cy = asks_for("Ada", "new-game"), asks_for("Bo", "replacement"), Member("Cy")
    opens(cy.client, "/notices/settings/").sends()
    hosts(clock, "Friends", visibility="invitation")
    hosts(clock, "Moonlit")

    assert told(ada) == ["Moonlit is open for sign-ups."]
    assert mail.subjects(ada) == ["Moonlit is open for sign-ups."]
    assert told(bo) == told(cy) == []


@pytest.mark.slow
def test_unsubscribing_stops_the_mail_and_not_the_inbox(clock, mail):
    ada = asks_for("Ada", "new-game")
    hosts(clock, "First")
    told(ada)
    Member().client.post(mail.of(ada)[0]["List-Unsubscribe"].strip("<> "), {"only": "yes"})
    hosts(clock, "Second")

    assert (len(told(ada)), len(mail.of(ada))) == (2, 1)


def test_a_queued_game_is_announced_when_it_opens(clock):
    administrator(cap=1)
    first, ada = hosts(clock, "First"), asks_for("Ada", "new-game")
    hosts(clock, "Second")
    assert told(ada) == []

    first.mod.submits("call-off/")
    a_moment_passes()

    assert told(ada) == ["Second is open for sign-ups."]


def test_a_game_is_announced_once_however_often_it_is_made_public(clock):
    ada, table = asks_for("Ada", "new-game"), hosts(clock, "Moonlit")
    told(ada)
    changes(table, visibility="invitation")
    changes(table, visibility="public")

    assert len(told(ada)) == 1


def test_a_host_s_fourth_game_of_the_day_is_not_announced_and_they_are_told_so(clock):
    ada = asks_for("Ada", "new-game")
    for _ in range(4):
        table = hosts(clock, "Moonlit")
        heard = told(ada)
        table.mod.submits("call-off/")

    assert len(heard) == 3
    assert "The limit is 3 announcements" in told(table.mod)[-1]


def test_many_members_are_told_in_batches_and_a_repeated_job_tells_nobody_twice(clock):
    many = User.objects.bulk_create(User(username=n, name_key=n) for n in map(str, range(130)))
    Preferences.objects.bulk_create(Preferences(user=each, hears_of_games=True) for each in many)
    hosts(clock, "Moonlit")
    assert not Notice.objects.exists()

    calls.tell_some(Call.objects.get().pk)
    assert Notice.objects.count() == calls.BATCH
    a_moment_passes()

    assert Notice.objects.count() == 130


@pytest.mark.slow
def test_a_request_to_be_replaced_is_not_advertised_by_itself(night_one):
    ada = asks_for("Ada", "replacement")

    night_one.ghost.submits("replace-me/", note="Sorry")

    assert not is_advertised(night_one)
    assert told(ada) == []


def test_an_advert_finds_a_volunteer_and_ends_when_they_are_seated(night_one):
    game, ada = night_one, asks_for("Ada", "replacement").at(night_one)
    asks_for("Ghost", "replacement")

    game.mod.submits("dashboard/advert/")
    assert told(ada) == [WANTED]
    assert WANTED not in told(game.ghost)
    assert is_advertised(game)
    assert "This game wants a replacement. Offer to replace a player" in ada.sees()

    assert "You are on the waiting list" in words(ada.submits("join/"))
    assert "Someone has offered" in told(game.mod)[-1]
    game.mod.submits(f"dashboard/seats/{game.ghost.key}/replace/", newcomer="Ada", reason="Away")

    assert not is_advertised(game)


@pytest.mark.parametrize(
    "ends",
    [
        lambda mod: mod.submits("dashboard/advert/", withdraw="yes"),
        lambda mod: mod.rules("abandon"),
    ],
)
@pytest.mark.slow
def test_an_advert_that_has_ended_is_neither_shown_nor_sent(night_one, ends):
    ada = asks_for("Ada", "replacement")
    night_one.mod.submits("dashboard/advert/")

    ends(night_one.mod)

    assert not is_advertised(night_one)
    assert told(ada) == []


@pytest.mark.slow
def test_a_second_advert_in_a_day_is_shown_but_not_sent(night_one):
    ada, mod = asks_for("Ada", "replacement"), night_one.mod
    mod.submits("dashboard/advert/")
    told(ada)
    mod.submits("dashboard/advert/", withdraw="yes")

    assert "The limit is 1 such notice" in words(mod.submits("dashboard/advert/"))
    assert is_advertised(night_one)
    assert told(ada) == [WANTED]


@pytest.mark.slow
def test_an_invitation_game_cannot_advertise(clock):
    table = hosts(clock, "Friends", visibility="invitation")
    table.mod.submits("signups/", do="add-bots")

    assert "Only a public game" in words(table.mod.submits("dashboard/advert/"))
