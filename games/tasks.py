from collections.abc import Mapping
from typing import Any

from celery import shared_task

from games.services import attendance, bots, sweep
from mafia_site import health, outbox


@shared_task(name="games.tasks.tick")
def tick() -> None:
    sweep.sweep()
    health.note_sweep()


@outbox.handler("bots")
def play_bots(job: Mapping[str, Any]) -> None:
    bots.play(job["game"], job["phase"])


@outbox.handler("prods")
def prod_the_quiet(job: Mapping[str, Any]) -> None:
    attendance.prod_the_quiet(job["game"], job["phase"])
