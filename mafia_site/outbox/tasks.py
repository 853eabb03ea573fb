from threading import Lock

from celery import shared_task

from mafia_site.outbox.jobs import run_due

_LANES = {False: Lock(), True: Lock()}

# A thread for each lane, and one that finds both busy and so keeps ticks from waiting.
THREADS = len(_LANES) + 1


@shared_task
def drain() -> None:
    """Run due jobs in each lane that is free, so that slow ones never take every thread."""
    for slow, lane in _LANES.items():
        if lane.acquire(blocking=False):
            try:
                run_due(slow=slow)
            finally:
                lane.release()
