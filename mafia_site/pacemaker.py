"""Keeps a web process writing the heartbeat, without which no phase closes (C17)."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from django.core.signals import request_started
from django.db import connection

logger = logging.getLogger(__name__)


def start(
    beat: Callable[[], object],
    next_deadline: Callable[[], datetime | None] = lambda: None,
    *,
    every: float = 10,
) -> threading.Event:
    """Beat now, and then from a thread until the returned event is set: also at each deadline.

    The first beat after an outage gives back the time lost, so no form may be judged before it.
    """
    stop, glance = threading.Event(), every / 10
    last, failing = 0.0, False  # By the wall clock, which runs on while a machine is suspended.

    def beat_if_due() -> float:
        """How long to wait before asking again."""
        nonlocal last, failing
        try:
            now = time.time()
            if 0 <= now - last < every:
                deadline = next_deadline()
                if deadline is None or deadline.timestamp() > now:
                    return min(glance, deadline.timestamp() - now) if deadline else glance
            beat()
            last, failing = now, False
            return glance / 20
        except Exception:
            if not failing:
                logger.exception("The heartbeat could not be written.")
            failing = True
            connection.close()  # It would not outlive a database's restart.
            return glance

    def catch_up(environ: Mapping[str, Any], **_: Any) -> None:
        if environ["REQUEST_METHOD"] == "POST" and time.time() - last > 2 * every:
            beat_if_due()

    def keep_beating() -> None:
        wait = glance
        while not stop.wait(wait):
            wait = beat_if_due()
        request_started.disconnect(catch_up)
        connection.close()

    beat_if_due()
    connection.close()
    request_started.connect(catch_up, weak=False)
    threading.Thread(target=keep_beating, name="pacemaker", daemon=True).start()
    return stop
