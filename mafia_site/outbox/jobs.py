"""Queueing, leasing and retrying."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.apps import apps
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

if TYPE_CHECKING:
    from mafia_site.outbox.models import Job

LEASE = timedelta(minutes=2)
LONGEST_WAIT = timedelta(hours=1)

Handler = TypeVar("Handler", bound=Callable[[Any], None])

logger = logging.getLogger(__name__)

_handlers: dict[str, Callable[[Any], None]] = {}
_slow_kinds: set[str] = set()


def handler(kind: str, *, slow: bool = False) -> Callable[[Handler], Handler]:
    """Register what does jobs of this kind, in an app's `tasks` module.

    Slow kinds wait on someone else's server, so they run beside the others, not ahead of them.
    """

    def register(function: Handler) -> Handler:
        _handlers[kind] = function
        if slow:
            _slow_kinds.add(kind)
        return function

    return register


def queue(kind: str, payload: dict[str, Any], *, after: datetime | None = None) -> None:
    """Write a job in the caller's transaction: it exists if and only if that commits."""
    _jobs().create(kind=kind, payload=payload, due_at=after or timezone.now())


def run_due(*, slow: bool | None = None) -> int:
    """Run what is due, and what that makes due; only slow kinds, or only quick ones, if asked.

    Returns how many jobs succeeded.
    """
    _import_handlers()
    jobs = _jobs().order_by("due_at", "pk")
    if slow is not None:
        jobs = jobs.filter(kind__in=_slow_kinds) if slow else jobs.exclude(kind__in=_slow_kinds)
    done = 0
    while job := jobs.filter(due_at__lte=timezone.now()).first():
        done += _attempt(job)
    return done


@cache
def _import_handlers() -> None:
    autodiscover_modules("tasks")


def _attempt(job: "Job") -> bool:
    attempt = job.attempts + 1
    row = _jobs().filter(pk=job.pk)
    if not row.filter(attempts=job.attempts).update(
        attempts=attempt, due_at=timezone.now() + LEASE
    ):
        return False  # Another worker took it first.
    try:
        _handlers[job.kind](job.payload)
    except Exception:
        wait = min(timedelta(seconds=2 ** min(attempt, 20)), LONGEST_WAIT)
        logger.exception("Attempt %d at %s failed; the next is in %s.", attempt, job, wait)
        row.filter(attempts=attempt).update(due_at=timezone.now() + wait)
        return False
    row.delete()
    return True


def _jobs() -> "QuerySet[Job]":
    # Looked up late: Django imports this package before it can load models.
    jobs: QuerySet[Job] = apps.get_model("outbox", "Job").objects.all()
    return jobs
