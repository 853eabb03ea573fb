"""What the site's webhook hears."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import setups
from games.models import Game
from games.services.hosting import new_games
from games.services.notices import reminders
from mafia_site.webhooks.models import Message
from tests.filling.lobby import administrator, arranges, hosts
from tests.notices.members import SITE
from tests.table import STARCRAFT, open_signups, start_game

SOON = "The long night: Night 1 ends soon"


def tick(table, **before_the_deadline):
    table.clock.run_to(table.phase.deadline - timedelta(**before_the_deadline))
    reminders.send_due()


def amend(table, **settings):
    new_games.change(table.mod.viewer, {"size": table.game.size, **settings})


def test_sign_ups_are_announced_in_discords_json_and_a_title_can_ping_nobody(clock, site):
    table = open_signups(clock, title="@everyone **look**")
    closes, size = int(table.game.signups_close_at.timestamp()), table.game.size

    assert site.news() == [
        "**Sign\\-ups are open for \\@\u200beveryone \\*\\*look\\*\\***\n"
        f"StarCraft Mafia, for {size} players.\n"
        f"Sign\\-ups close <t:{closes}:f> (<t:{closes}:R>).\n{SITE}{table.url}"
    ]
    [(_path, headers, body)] = site.requests
    assert body["allowed_mentions"] == {"parse": []}
    assert headers["User-Agent"].startswith(f"DiscordBot ({SITE}, ")


def test_a_game_is_announced_once_when_it_first_turns_public(clock, site):
    table, heard = open_signups(clock, visibility="invitation"), []
    for visibility in ("invitation", "public", "invitation", "public"):
        amend(table, visibility=visibility)
        heard.append(site.titles())

    assert heard == [[], ["Sign-ups are open for The long night"], [], []]


def test_nothing_waiting_is_sent_once_a_game_is_no_longer_public(clock, site):
    amend(open_signups(clock), visibility="invitation")

    assert site.news() == []


def test_a_game_that_is_called_off_says_why(clock, site):
    open_signups(clock).mod.submits("call-off/", why="Exams")

    [said] = site.news()
    assert "was called off**\nThe host called it off. Exams\n" in said


@pytest.mark.slow
def test_a_game_is_told_from_its_start_to_its_result(clock, site):
    table = start_game(clock, STARCRAFT)
    table.hyb.orders("attack", table.marine)
    table.close()
    table.mod.rules("end", winners="zerg")

    start, dawn, ruling, result = site.news()
    assert start.startswith("**The long night: The game begins**\nRoles are dealt.")
    assert "Dawn after Night 1" in dawn
    assert "Marine" in dawn
    assert dawn.endswith(f"{SITE}{table.url}posts/2/")
    assert "A ruling" in ruling
    assert result.startswith("**The long night is over**\nVictory goes to the Zerg.")


def test_a_report_gives_the_next_deadline(night_one, site):
    night_one.close()

    [dawn] = site.news()
    assert f"Day 1 ends <t:{int(night_one.phase.deadline.timestamp())}:f>" in dawn


def test_a_report_held_for_review_waits_until_it_is_published(night_one, site):
    Game.objects.update(review_hold=timedelta(hours=1))
    night_one.close()
    held = site.news()
    night_one.close()

    assert (held, site.titles()) == ([], ["The long night: Dawn after Night 1"])


def test_an_undo_says_that_the_report_is_void(day_one, site):
    day_one.mod.submits("dashboard/undo/", reason="A private reason")

    [said] = site.news()
    assert "the close of Night 1 is undone" in said
    assert "private reason" not in said


@pytest.mark.parametrize("path", ["dashboard/undo/", "posts/2/hide/"])
def test_a_report_that_is_undone_or_hidden_while_it_waits_is_never_sent(night_one, site, path):
    site.refuses(429, Retry_After="60")
    night_one.close()
    night_one.mod.submits(path, reason="A slip")
    night_one.clock.run(minutes=1)

    assert not [title for title in site.titles() if "Dawn" in title]
    assert not Message.objects.exists()


def test_a_near_deadline_is_told_once(night_one, site):
    heard = []
    for hours in (4, 3, 2):
        tick(night_one, hours=hours)
        heard.append(site.titles())

    assert heard == [[], [SOON], []]


@pytest.mark.parametrize(("minutes", "times"), [(2, 0), (30, 1), (24 * 60, 1)])
def test_a_deadline_that_has_really_moved_is_told_again(night_one, site, minutes, times):
    tick(night_one, hours=1)
    site.news()
    night_one.mod.submits("extend/", by_0=minutes, by_1="minutes")
    tick(night_one, hours=1)
    tick(night_one, minutes=30)

    assert ["The deadline has moved." in each for each in site.news()] == [True] * times


@pytest.mark.parametrize("action", ["pause", "close"])
def test_a_waiting_reminder_is_dropped_once_it_is_untrue(night_one, site, action):
    site.refuses(429, Retry_After="60")
    tick(night_one, hours=1)
    assert site.news() == []
    night_one.mod.submits(f"dashboard/clock/{action}/", reason="Away")
    night_one.clock.run(minutes=1)

    assert SOON not in site.titles()


def test_a_phase_of_minutes_gets_no_reminder(night_one, site):
    night_one.mod.submits(
        "dashboard/clock/shorten/", by_0=24 * 60 - 10, by_1="minutes", reason="Go"
    )
    assert night_one.phase.deadline - night_one.phase.opened_at == timedelta(minutes=10)
    tick(night_one, minutes=1)

    assert site.news() == []


def test_a_call_for_a_replacement_names_nobody_and_is_not_repeated_at_once(night_one, site):
    night_one.ghost.submits("replace-me/", text="Exams")
    assert site.news() == []

    for press in ({}, {"withdraw": "yes"}, {}):
        night_one.mod.submits("dashboard/advert/", **press)

    [said] = site.news()
    assert said.startswith("**The long night needs a replacement**")
    assert not [name for name in STARCRAFT if name in said]


def test_a_queued_game_is_told_only_once_its_sign_ups_open(clock, site):
    root = administrator(approves=True)
    approved, declined = (hosts(clock, title) for title in ("Fair", "Foul"))
    root.client.post(f"/admin/queue/{declined.slug}/decline/", {"reason": "No"})
    assert (declined.game.status, site.news()) == ("called-off", [])

    arranges(root, approved, "approve")

    assert site.titles() == ["Sign-ups are open for Fair"]


@pytest.mark.slow
def test_practice_among_bots_is_not_told(clock, site):
    new_games.exhibition("classic", setups.builtin_source("classic"), None, timedelta(hours=1))

    assert not Message.objects.exists()


def test_with_no_webhook_a_close_makes_one_query_about_them(night_one):
    night_one.clock.run_to(night_one.phase.deadline - timedelta(seconds=1))
    with CaptureQueriesContext(connection) as queries:
        night_one.close()

    assert sum("webhooks_" in each["sql"] for each in queries) == 1
