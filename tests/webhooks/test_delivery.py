"""An endpoint that refuses, throttles and hangs."""

import threading
from base64 import b64encode
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Heartbeat
from games.services.clock import sweep
from games.services.notices import chat
from mafia_site import outbox
from mafia_site.outbox import alarm, calls, jobs
from mafia_site.outbox.models import Job
from mafia_site.outbox.tasks import drain
from mafia_site.webhooks import delivery, hooks
from mafia_site.webhooks.models import Message, Turn
from tests.notices.conftest import mail, push
from tests.notices.members import has_email
from tests.system.running import wait_for
from tests.table import STARCRAFT, open_signups, start_game
from tests.webhooks.chat import TOKEN

__all__ = ["mail", "push"]


def say(table, *whats):
    for what in whats:
        chat.queue(table.game, hooks.listeners(table.slug), what)
    outbox.run_due()


@pytest.mark.parametrize(
    ("header", "body", "seconds"),
    [
        ("65", "", 65),
        ("2.5", "<html>", 2.5),
        ("", '{"retry_after": 64.57}', 64.57),
        ("3", '{"retry_after": 30}', 30),
        ("1e99", '{"retry_after": Infinity}', 24 * 3600),
        ("nan", '{"retry_after": -5}', 1),
        ("soon", "[]", 1),
    ],
)
def test_a_throttled_webhook_rests_as_long_as_it_asks(night_one, site, header, body, seconds):
    site.refuses(429, body, Retry_After=header)
    say(night_one, "test")

    assert Job.objects.get(kind=delivery.SEND).due_at - timezone.now() == timedelta(seconds=seconds)


def test_a_rest_holds_back_every_games_messages_and_they_keep_their_order(clock, site):
    site.refuses(429, Retry_After="60")
    for title in ("One", "Two", "Three"):
        open_signups(clock, title=title)
        clock.run(seconds=15)
    asked = len(site.requests)
    clock.run(seconds=30)

    assert asked == 1
    assert [title.split()[-1] for title in site.titles()] == ["One", "Two", "Three"]
    assert not Turn.objects.exists()


def test_an_allowance_that_is_used_up_is_waited_for(night_one, site):
    site.refuses(200, X_RateLimit_Remaining="0", X_RateLimit_Reset_After="1.5")
    say(night_one, "test")
    say(night_one, "test")
    first = len(site.news())
    night_one.clock.run(seconds=1.5)

    assert (first, len(site.news())) == (1, 1)


def test_a_failing_webhook_is_tried_for_a_day_and_the_log_has_no_token(night_one, site, caplog):
    site.refuses(503, times=99)
    say(night_one, "test")
    for _ in range(5):
        night_one.clock.move_to(timezone.now() + timedelta(hours=5))
        outbox.run_due()

    assert (len(site.requests), Message.objects.count()) == (5, 0)
    assert alarm.is_sounding()
    assert "dropped after a day" in caplog.text
    assert TOKEN not in caplog.text


@pytest.mark.parametrize("status", [307, 400, 403])
def test_a_refused_message_is_dropped_and_no_redirect_is_followed(night_one, site, status):
    site.refuses(status, Location=site.address)
    say(night_one, "test")
    night_one.mod.submits("dashboard/advert/")

    assert site.titles() == ["The long night needs a replacement"]
    assert len(site.requests) == 2


def test_the_sites_webhook_is_left_for_an_hour_if_it_has_gone(night_one, site):
    site.refuses(404)
    say(night_one, "test")
    night_one.mod.submits("dashboard/advert/")
    night_one.clock.run(minutes=59)
    asked = len(site.requests)
    night_one.clock.run(minutes=1)

    assert (asked, site.titles()) == (1, ["The long night needs a replacement"])


def test_the_sites_address_may_hold_a_password(night_one, site, settings):
    settings.WEBHOOK_URL = site.address.replace("//", "//ada:p%40ss@")
    say(night_one, "test")

    assert site.requests[0][1]["Authorization"] == f"Basic {b64encode(b'ada:p@ss').decode()}"


def test_a_job_that_runs_twice_sends_once(night_one, site):
    for _ in range(2):
        chat.queue(night_one.game, [None], "test")
    outbox.run_due(lane="quick")
    job = Job.objects.get(kind=delivery.SEND).payload
    delivery.send_next(job)
    delivery.send_next(job)

    assert len(site.requests) == 1


def test_one_game_cannot_bury_the_others(night_one, site, monkeypatch):
    monkeypatch.setattr(hooks, "MOST_WAITING", 2)
    say(night_one, "replacement", "test", "test")

    assert site.titles() == ["This channel follows The long night"] * 2


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["hang", "dribble"])
def test_a_reply_that_never_ends_is_cut_off_and_tried_again(night_one, own, monkeypatch, answer):
    monkeypatch.setattr(calls, "TIMEOUT_SECONDS", 0.5)
    own.answers.append(answer)
    say(night_one, "test")
    page = night_one.mod.sees("webhook/")
    night_one.clock.run(seconds=1)

    assert "did not answer in time" in page
    assert len(own.news()) == 1


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_webhooks_that_hang_and_dribble_hold_up_nothing_else(
    clock, mail, push, site, discord, monkeypatch
):
    """As the jobs worker runs them: by `drain`, once a tick."""
    monkeypatch.setattr(calls, "TIMEOUT_SECONDS", 60)
    stuck, healthy = discord.channel(2), discord.channel(3)
    table, other = start_game(clock, STARCRAFT), open_signups(clock, title="Another")
    outbox.run_due()
    has_email(table.ghost)
    phone = push.subscribe(table.ghost)
    site.answers.append("hang")
    stuck.answers.append("dribble")

    def ticks_until(is_done, what):
        wait_for(lambda: drain() or is_done(), what, 20)

    table.mod.submits("webhook/", address=stuck.address)
    other.mod.submits("call-off/", why="Exams")
    ticks_until(lambda: not (site.answers or stuck.answers), "both to be stuck")
    asked = len(site.requests), len(stuck.requests)
    third = open_signups(clock, title="A third")
    third.mod.submits("webhook/", address=healthy.address)
    clock.move_to(table.phase.deadline)
    Heartbeat.objects.update(at=timezone.now())
    Job.objects.filter(kind=delivery.SEND).update(due_at=timezone.now() + jobs.LEASE)  # as renewed
    sweep.sweep()

    ticks_until(lambda: healthy.accepted and mail.arrived and phone.requests, "all the rest")
    assert "Day 1" in table.ghost.sees()
    rest = Job.objects.filter(due_at__lte=timezone.now()).exclude(kind=delivery.SEND)
    ticks_until(lambda: not rest.exists(), "every other job")
    assert (len(site.requests), len(stuck.requests)) == asked

    site.closing.set()
    discord.closing.set()
    wait_for(lambda: "apart" not in [each.name for each in threading.enumerate()], "the threads")
