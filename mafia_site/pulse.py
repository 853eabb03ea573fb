"""A web process's proof that players can reach the site, without which no phase closes (C17)."""

import logging
import threading
from collections.abc import Callable

from django.db import connection

logger = logging.getLogger(__name__)


def start(beat: Callable[[], object], *, every: float = 10) -> threading.Event:
    """Beat now, and then from a thread until the returned event is set.

    The first beat gives back the time lost in an outage, so no request may come before it.
    """
    beat()
    connection.close()
    stop = threading.Event()

    def keep_beating() -> None:
        while not stop.wait(every):
            try:
                beat()
            except Exception:
                logger.exception("The heartbeat could not be written.")
            finally:
                connection.close()  # A connection kept would not outlive a database's restart.

    threading.Thread(target=keep_beating, name="pulse", daemon=True).start()
    return stop
