from threading import Lock

from celery import shared_task

from mafia_site.outbox.jobs import LONGEST_RUN, run_due, start_apart

_LANES = {lane: Lock() for lane in LONGEST_RUN if lane != "apart"}

# A thread for each lane, and one that finds them all busy and so keeps ticks from waiting.
THREADS = len(_LANES) + 1


@shared_task
def drain() -> None:
    """Run due jobs in each lane that is free, so that slow ones never take every thread."""
    start_apart()
    for lane, lock in _LANES.items():
        if lock.acquire(blocking=False):
            try:
                run_due(lane=lane)
            finally:
                lock.release()
