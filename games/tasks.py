from collections.abc import Mapping
from typing import Any

from celery import shared_task

from games.selectors.filling import letters as filling_letters
from games.selectors.notices import letters
from games.selectors.notices.chat import WRITER as CHAT
from games.services.clock import sweep
from games.services.customs import count_posts
from games.services.filling import calls, openings
from games.services.hosting import cast_rolls
from games.services.notices import chat, reminders
from games.services.play import attendance, bots, stand_ins
from games.services.thread import pictures
from mafia_site import outbox
from mafia_site.notifications.letters import writers
from mafia_site.operating import health
from mafia_site.webhooks import notes

writers[letters.WRITER] = letters.write
notes.writers[CHAT] = chat.write
writers[filling_letters.WRITER] = filling_letters.write


@shared_task(name="games.tasks.tick")
def tick() -> None:
    while sweep.sweep():
        health.note_sweep()  # A long run of closes must not look like a stalled clock.
    health.note_sweep()
    reminders.send_due()
    openings.open_due()


@outbox.handler(calls.JOB)
def call_for_players(job: Mapping[str, Any]) -> None:
    calls.tell_some(job["call"])


@outbox.handler("bots")
def play_bots(job: Mapping[str, Any]) -> None:
    bots.play(job["game"], job["phase"])


@outbox.handler(cast_rolls.JOB)
def tend_cast_roll(job: Mapping[str, Any]) -> None:
    cast_rolls.tend(job["roll"])


@outbox.handler("prods")
def prod_the_quiet(job: Mapping[str, Any]) -> None:
    attendance.prod_the_quiet(job["game"], job["phase"])


@outbox.handler(count_posts.JOB)
def post_the_count(job: Mapping[str, Any]) -> None:
    count_posts.on_time(job["game"], job["phase"])


@outbox.handler(stand_ins.JOB)
def play_empty_seats(job: Mapping[str, Any]) -> None:
    stand_ins.play(job["game"])


@outbox.handler(pictures.JOB)
def drop_unposted_picture(job: Mapping[str, Any]) -> None:
    pictures.drop_if_unposted(job["game"], job["name"])
