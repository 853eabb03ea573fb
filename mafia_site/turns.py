"""A queue for SQLite's write lock. Its own waiters sleep and try again, so under load the lock lies
idle while they sleep, and the unlucky wait for seconds."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

PATIENCE_SECONDS = 2  # after which a thread waits in SQLite's own way

_turn = threading.Lock()


@contextmanager
def in_turn() -> Iterator[None]:
    """Around a frequent write, so that only one thread of this process is asking for the lock."""
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    has_turn = must_queue and _turn.acquire(timeout=PATIENCE_SECONDS)
    try:
        yield
    finally:
        if has_turn:
            _turn.release()
