"""Send each line's messages in order, one at a time.

One job has a line's turn. It sends the oldest message and hands the turn to a new job, which is
due after any rest. So a rest holds back every message on that line, and nothing on any other.
"""

import logging
import os
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from mafia_site import outbox
from mafia_site.embedded.write_queue import in_turn
from mafia_site.outbox import alarm
from mafia_site.webhooks import addresses, discord, markdown
from mafia_site.webhooks.discord import Fate, Outcome
from mafia_site.webhooks.models import Message, Turn, Webhook
from mafia_site.webhooks.notes import writers

WAKE, SEND = "webhook-wake", "webhook"
GIVE_UP_AFTER = timedelta(days=1)
LONGEST_WAIT = timedelta(minutes=15)
# Discord bans a caller who keeps trying a deleted webhook, and only the operator can change this.
REST_IF_THE_SITES_IS_GONE = timedelta(hours=1)
ALARM_AFTER = 3  # failures in a row

logger = logging.getLogger(__name__)


def wake(job: Mapping[str, Any]) -> None:
    """Start a line that is idle. On a busy one, the job that has the turn will find the message."""
    with in_turn(), transaction.atomic():
        turn, is_new = Turn.objects.select_for_update().get_or_create(line=job["line"])
        if is_new:
            _hand_on(turn, timedelta(), failures=0)


def send_next(job: Mapping[str, Any]) -> None:
    mine = Turn.objects.filter(line=job["line"], job=job["id"])
    if not mine.exists():  # This job has run before.
        return
    waiting = Message.objects.filter(line=job["line"])
    message = waiting.select_related("webhook").order_by("pk").first()
    outcome = _send(message) if message else None
    with in_turn(), transaction.atomic():
        # Locked before `waiting` is read again, so that `wake` and this cannot both miss a message.
        if (turn := mine.select_for_update().first()) is None:
            return
        rest, failures = timedelta(), job["failures"]
        if message and outcome:
            failures = failures + 1 if outcome.fate == Fate.NOT_YET else 0
            rest = _rest(message, outcome, failures)
            _record(message, outcome, failures)
        if message and not (outcome and outcome.fate == Fate.NOT_YET):
            message.delete()
        if rest or waiting.exists():
            _hand_on(turn, rest, failures)
        else:
            turn.delete()


def _hand_on(turn: Turn, rest: timedelta, failures: int) -> None:
    turn.job = os.urandom(16).hex()
    turn.save()
    job = {"line": turn.line, "id": turn.job, "failures": failures}
    outbox.queue(SEND, job, after=timezone.now() + rest)


def _send(message: Message) -> Outcome | None:
    """None if the message is no longer worth sending."""
    own = message.webhook
    url = own.address if own else settings.WEBHOOK_URL
    if not url or (own and not addresses.on_discord(url)):  # `WEBHOOK_HOSTS` may have changed.
        return None
    if timezone.now() - message.queued_at > GIVE_UP_AFTER:
        if own is None:
            logger.error("A message for the site's webhook was dropped after a day of trying.")
            alarm.sound()
        return None
    note = writers[message.writer](message.topic, message.about)
    return discord.send(url, markdown.content(note, settings.SITE_URL)) if note else None


def _rest(message: Message, outcome: Outcome, failures: int) -> timedelta:
    if outcome.fate == Fate.GONE and message.webhook is None:
        return REST_IF_THE_SITES_IS_GONE
    if failures:
        return max(outcome.rest, min(timedelta(seconds=2 ** min(failures - 1, 20)), LONGEST_WAIT))
    return outcome.rest


def _record(message: Message, outcome: Outcome, failures: int) -> None:
    """A member's webhook keeps its own record. The site's tells the operator."""
    own, now = Webhook.objects.filter(pk=message.webhook_id or 0), timezone.now()
    if message.webhook and outcome.fate == Fate.SENT:
        own.update(sent_at=now)
    elif message.webhook:
        retired = {"address": ""} if outcome.fate == Fate.GONE else {}
        own.update(failed_at=now, failure=outcome.failure, **retired)
    elif outcome.fate in (Fate.REFUSED, Fate.GONE):
        logger.error("The site's webhook refused a message for good (%s).", outcome.failure)
        alarm.sound()
    elif failures >= ALARM_AFTER:
        logger.error("The site's webhook has failed %d times (%s).", failures, outcome.failure)
        alarm.sound()
