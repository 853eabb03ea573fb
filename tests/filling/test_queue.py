"""Public games wait for approval and for a place, and open by themselves."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.api import tokens
from games.services.filling import openings
from mafia_site.accounts import standing
from tests.filling.lobby import a_moment_passes, administrator, arranges, hosts, is_open, told
from tests.hosting.test_host_form import opens
from tests.notices.members import has_email
from tests.table import Member, words

NOT_YET = "its sign-ups are not open yet"


def changes(table, **settings):
    reply = opens(table.mod.client, f"{table.url}settings/").sends(**settings).reply
    assert reply.status_code == 302, words(reply)


@pytest.fixture
def line(clock):
    """A cap of one: First is open, and Second and Third wait."""
    administrator(cap=1)
    return [hosts(clock, title, allows_pairs=True) for title in ("First", "Second", "Third")]


def test_a_game_over_the_cap_is_listed_as_coming_and_shows_its_place(line):
    home, coming = (words(Member().client.get(path)) for path in ("/", "/coming/"))

    assert home.index("First") < home.index("Coming next") < home.index("Second")
    assert "1 Second" in coming
    assert "2 Third" in coming
    assert "Number 2 in the queue" in line[2].mod.sees()


def test_a_queued_game_takes_no_player_or_bot_and_cannot_start(line):
    second, ada = line[1], line[1].member("Ada")

    assert NOT_YET in words(ada.submits("join/"))
    assert NOT_YET in words(second.mod.submits("signups/", do="add-bots"))
    assert NOT_YET in words(second.mod.submits("signups/", do="start"))
    assert not second.game.signups.exists()


def test_nobody_can_share_the_seat_of_a_queued_game_s_playing_host(clock, line):
    table = hosts(clock, "Fourth", "Bo", host_plays=True, allows_pairs=True)

    table.member("Ada").submits("share/", owner="Bo")

    assert [str(each) for each in table.game.signups.all()] == ["Bo"]


FREEING = {
    "starts": lambda first: first.mod.submits("signups/", do="add-bots"),
    "is called off": lambda first: first.mod.submits("call-off/"),
    "runs out of time": lambda first: first.clock.run(days=3),
    "turns private": lambda first: changes(first, visibility="invitation"),
    "gets company": lambda first: administrator(cap=2),
}


@pytest.mark.parametrize("how", FREEING)
def test_the_next_game_opens_once_when_the_open_one(line, how):
    FREEING[how](line[0])
    a_moment_passes()
    a_moment_passes()

    assert [is_open(each) for each in line[1:]] == [True, False]
    assert told(line[1].mod).count("Sign-ups for Second are now open.") == 1


def test_waiting_costs_a_game_none_of_its_time_even_if_its_host_edits_it(clock, line):
    clock.run(days=1, seconds=40)
    changes(line[1], title="Renamed")
    clock.run(days=30)
    a_moment_passes()

    assert line[1].game.signups_close_at == timezone.now() + timedelta(days=3)


def test_no_game_opens_while_the_site_is_down(clock, line):
    line[0].mod.submits("call-off/")
    clock.move_to(timezone.now() + timedelta(hours=1))
    openings.open_due()

    assert line[1].game.is_queued


def test_a_new_game_does_not_take_a_place_that_has_just_come_free(clock, line):
    line[0].mod.submits("call-off/")

    assert hosts(clock, "Late").game.is_queued


def test_a_banned_host_s_queued_game_never_opens(line):
    standing.ban(line[1].mod.user, "Spam")
    line[0].mod.submits("call-off/")
    a_moment_passes()

    assert line[1].game.status == "called-off"
    assert is_open(line[2])


@pytest.mark.slow
def test_a_full_invitation_game_that_turns_public_queues_and_starts_in_its_turn(clock):
    administrator(cap=1)
    first = hosts(clock, "First")
    table = hosts(clock, "Friends", visibility="invitation", starts_when_full=False)
    table.mod.submits("signups/", do="add-bots")

    changes(table, visibility="public", starts_when_full="on")
    assert table.game.is_queued
    first.mod.submits("call-off/")
    a_moment_passes()

    assert table.game.status == "running"


@pytest.mark.slow
def test_a_queued_game_that_turns_private_opens_to_its_guests(line):
    changes(line[1], visibility="invitation")
    ada = line[1].member("Ada")
    ada.client.get(f"/invitations/{line[1].game.invitation}/")

    assert "You have a seat" in words(ada.submits("join/"))
    assert line[1].game.signups_close_at == timezone.now() + timedelta(days=3)


def test_an_administrator_moves_a_game_up_and_its_host_is_told(line):
    arranges(Member("Root"), line[2], "move-up")

    assert "1 Third" in words(Member().client.get("/coming/"))
    assert told(line[2].mod)[-1] == "Third is now number 1 in the queue."


def test_a_tick_with_a_full_cap_only_reads(line):
    with CaptureQueriesContext(connection) as asked:
        openings.open_due()

    assert {each["sql"].split()[0] for each in asked} == {"SELECT"}


def test_a_game_is_listed_nowhere_until_it_is_approved(clock, mail):
    root, ada = administrator(approves=True), Member("Ada")
    has_email(root)
    table = hosts(clock, "Moonlit", "Mod")
    has_email(table.mod)
    bearer = {"Authorization": f"Bearer {tokens.issue(ada.user, 'A tool')}"}

    def lists():
        paths = ("/", "/coming/", "/archive/", "/api/v1/games")
        return " ".join(ada.client.get(path, headers=bearer).text for path in paths)

    assert "Moonlit" not in lists()
    assert told(root) == ["A game is waiting for approval."]
    assert len(mail.of(root)) == 1

    arranges(root, table, "approve")
    a_moment_passes()

    assert "Moonlit" in lists()
    assert is_open(table)
    assert mail.subjects(table.mod) == ["Sign-ups for Moonlit are now open."]


def test_a_declined_game_is_called_off_and_its_host_reads_why(clock):
    root = administrator(approves=True)
    table = hosts(clock, "Moonlit")

    root.client.post(f"/admin/queue/{table.slug}/decline/", {"reason": "Too big for us"})

    assert "Too big for us" in told(table.mod)[-1]
    assert "no longer in the queue" in words(arranges(root, table, "approve"))


def test_switching_approval_off_opens_the_waiting_games_in_order(clock):
    administrator(approves=True)
    tables = [hosts(clock, title) for title in ("First", "Second")]

    administrator(cap=1)

    assert [is_open(each) for each in tables] == [True, False]


def test_only_an_administrator_can_approve(clock):
    administrator(approves=True)
    table = hosts(clock, "Moonlit")

    assert arranges(table.mod, table, "approve").status_code == 404
    assert table.game.awaits_approval


@pytest.mark.slow
def test_saving_the_rest_of_the_site_s_policy_keeps_the_queue_s(clock):
    root = administrator(approves=True, cap=2)

    root.client.post("/admin/", {"registration": "open", "hosting": "everyone"})

    assert "approves each public game" in words(root.client.get("/games/new/classic/"))
    assert "Only 2 public games" in words(root.client.get("/coming/"))
