"""Queueing, leasing and retrying.

Jobs are taken and settled in batches, since under SQLite every write waits for the site's one lock.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from django.apps import apps
from django.db import Error, connection, transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from mafia_site.outbox import alarm

if TYPE_CHECKING:
    from mafia_site.outbox.models import Job

BATCH = 50
BATCH_SECONDS = 1  # bounds the work that is repeated if a worker dies
ALONE_AFTER = 2  # attempts before a job runs alone, in case it is killing its worker
LEASE = timedelta(seconds=6)
LONGEST_WAIT = timedelta(hours=1)

# Each lane has a thread of its own, so that a job which waits holds up only its own lane. In
# "apart", each job has one.
Lane = Literal["quick", "slow", "mail", "apart"]
MOST_APART = 16
# After this long a job is taken to have hung, and its lease is not renewed.
LONGEST_RUN: dict[Lane, timedelta] = {
    "quick": timedelta(minutes=2),
    "slow": timedelta(minutes=2),
    "mail": timedelta(minutes=15),  # A relay may take ten to confirm a message.
    "apart": timedelta(minutes=2),
}

Handler = TypeVar("Handler", bound=Callable[[Any], None])

logger = logging.getLogger(__name__)

# Sent as a thread runs out of jobs, for handlers that keep something open from one to the next.
drained = Signal()

_handlers: dict[str, Callable[[Any], None]] = {}
_lanes: dict[str, Lane] = {}  # by kind, for the kinds that are not quick
_lifetimes: dict[str, timedelta] = {}
_threads_apart = threading.BoundedSemaphore(MOST_APART)


class TryAgain(OSError):
    """Another server has asked for a retry. Unlike most errors, its message is logged."""

    def __init__(self, words: str, *, after: timedelta = timedelta()) -> None:
        super().__init__(words)
        self.after = after


def handler(
    kind: str,
    *,
    slow: bool = False,
    mails: bool = False,
    apart: bool = False,
    give_up_after: timedelta | None = None,
) -> Callable[[Handler], Handler]:
    """Register the handler for a kind of job, in an app's `tasks` module.

    A `slow` kind waits on another server, so it runs in its own lane and delays no quick job. A
    kind that `mails` has a third lane, since it may wait for minutes. Jobs that run `apart` do not
    even wait for one another.
    """

    def register(function: Handler) -> Handler:
        _handlers[kind] = function
        if slow or mails or apart:
            _lanes[kind] = "apart" if apart else "mail" if mails else "slow"
        if give_up_after:
            _lifetimes[kind] = give_up_after
        return function

    return register


def queue(kind: str, payload: dict[str, Any], *, after: datetime | None = None) -> None:
    """Write a job in the caller's transaction: it exists if and only if that commits."""
    _jobs().create(kind=kind, payload=payload, due_at=after or timezone.now())


def run_due(*, slow: bool | None = None, lane: Lane | None = None) -> int:
    """Run due jobs until none is left, and return how many succeeded.

    `slow` or `lane` restricts which kinds are run.
    """
    _import_handlers()
    jobs = _jobs().order_by("due_at", "pk")
    if slow is False or lane == "quick":
        jobs = jobs.exclude(kind__in=_lanes)
    elif slow or lane:
        jobs = jobs.filter(kind__in=[kind for kind, its in _lanes.items() if lane in (its, None)])
    done = 0
    try:
        while batch := _take(jobs):
            done += _run(batch)
    finally:
        drained.send(None)
    return done


def start_apart() -> None:
    """Start a thread for each due job that runs apart, and wait for none of them."""
    _import_handlers()
    kinds = [kind for kind, lane in _lanes.items() if lane == "apart"]
    jobs = _jobs().filter(kind__in=kinds).order_by("due_at", "pk")

    def work() -> None:
        try:
            with closing(connection):
                while batch := _take(jobs, 1):
                    _run(batch)
        except Exception:
            logger.exception("A job could not be taken or settled.")
        finally:
            _threads_apart.release()

    for _ in jobs.filter(due_at__lte=timezone.now()).values("pk")[:MOST_APART]:
        if _threads_apart.acquire(blocking=False):
            threading.Thread(target=work, name="apart", daemon=True).start()


@cache
def _import_handlers() -> None:
    autodiscover_modules("tasks")


def _take(jobs: "QuerySet[Job]", most: int = BATCH) -> list["Job"]:
    due = jobs.filter(due_at__lte=timezone.now())
    if not due.exists():  # Asked first, so that an idle worker never takes the write lock.
        return []
    with transaction.atomic():
        oldest = list(due.select_for_update(skip_locked=True)[:most])
        batch = [job for job in oldest if job.attempts == oldest[0].attempts]
        if batch and batch[0].attempts >= ALONE_AFTER:
            batch = batch[:1]
        taken = _jobs().filter(pk__in=[job.pk for job in batch])
        taken.update(attempts=F("attempts") + 1, due_at=timezone.now() + LEASE)
    for job in batch:
        job.attempts += 1
    return batch


def _run(batch: list["Job"]) -> int:
    done: list[Job] = []
    given_up: list[Job] = []
    failed: list[tuple[Job, timedelta]] = []
    waiting = deque(batch)
    until = time.monotonic() + BATCH_SECONDS
    with _renewing(batch):
        while waiting:
            job = waiting.popleft()
            try:
                _handlers[job.kind](job.payload)
                done.append(job)
            except Exception as error:
                if wait := _wait_after(job, error):
                    failed.append((job, wait))
                else:
                    given_up.append(job)
            if time.monotonic() >= until:
                break
    with transaction.atomic():
        _jobs().filter(pk__in=[job.pk for job in done + given_up]).delete()
        for job, wait in failed:
            _held([job]).update(due_at=timezone.now() + wait)
        if waiting:  # They go back to the head of the queue.
            _held(waiting).update(attempts=F("attempts") - 1, due_at=waiting[0].due_at)
    return len(done)


def _wait_after(job: "Job", error: Exception) -> timedelta | None:
    """Log a failure, and say how long until the next attempt, if there is to be one."""
    if job.kind in _lifetimes and timezone.now() - job.queued_at > _lifetimes[job.kind]:
        logger.error(
            "Attempt %d at %s failed, and was the last.", job.attempts, job, exc_info=error
        )
        alarm.sound()
        return None
    wait = min(timedelta(seconds=2 ** min(job.attempts, 20)), LONGEST_WAIT)
    if isinstance(error, TryAgain):
        wait = max(wait, error.after)
    logger.error(
        "Attempt %d at %s failed; the next is in %s.", job.attempts, job, wait, exc_info=error
    )
    return wait


@contextmanager
def _renewing(batch: list["Job"]) -> Iterator[None]:
    """Keep renewing a batch's lease.

    Leases are short, so that a dead worker's jobs are retried soon.
    """
    over, every = threading.Event(), LEASE / 3
    longest = max(LONGEST_RUN[_lanes.get(job.kind, "quick")] for job in batch)

    def renew() -> None:
        for _ in range(longest // every):
            if over.wait(every.total_seconds()):
                return
            # At worst the lease runs out, and the jobs are done twice.
            with suppress(Error), closing(connection):
                _held(batch).update(due_at=timezone.now() + LEASE)

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        over.set()


def _held(batch: Sequence["Job"]) -> "QuerySet[Job]":
    """The rows of the jobs in a batch that no other worker has taken since."""
    return _jobs().filter(pk__in=[job.pk for job in batch], attempts=batch[0].attempts)


def _jobs() -> "QuerySet[Job]":
    # Looked up late: Django imports this package before it can load models.
    jobs: QuerySet[Job] = apps.get_model("outbox", "Job").objects.all()
    return jobs
