"""What must be true before the site's processes start."""

import fcntl
import os
import shutil
import time
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from mafia_site.celery import QUEUE_DIR, app
from mafia_site.environment import SetupError
from mafia_site.serving import safety_copy


def claim(folder: Path) -> int:
    """Hold the data folder until this process, and all that it forks, close the result or end."""
    lock = os.open(folder / "serve.lock", os.O_CREAT | os.O_WRONLY, 0o600)
    for _ in range(20):  # The children of a killed site take a moment to follow it.
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return lock
        except BlockingIOError:
            time.sleep(0.05)
    raise SetupError(f"A site is already running on the data folder {folder}.")


def open_broker() -> None:
    shutil.rmtree(QUEUE_DIR, ignore_errors=True)
    join_broker()


def join_broker() -> None:
    if settings.REDIS_URL:
        _ping_redis()
        return
    # Declared now, because processes that did it together could read a half-written table.
    with app.connection_for_write() as broker:
        for queue in app.conf.task_queues:
            queue(broker).declare()


def _ping_redis() -> None:
    import redis  # Slow to import, and an embedded site never needs it.

    try:
        with redis.from_url(settings.REDIS_URL, socket_connect_timeout=5, socket_timeout=5) as to:
            to.ping()
    except (redis.RedisError, TypeError, ValueError) as error:  # The last two: a bad ?option.
        raise SetupError(f"Redis at REDIS_URL cannot be used: {error}") from None


def migrate() -> None:
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                safety_copy.make(len(executor.loader.applied_migrations))
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        # A damaged file or a missing privilege gets one line, like a server that is down.
        raise OperationalError(str(error)) from error


def collect_static_files() -> None:
    shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
    call_command("collectstatic", interactive=False, verbosity=0)
