"""What parts that `run` starts must do to share one data folder and one database."""

import fcntl
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from mafia_site.environment import SetupError


def join(folder: Path) -> None:
    """Hold the data folder beside other parts, but never beside `serve`, which rebuilds it."""
    lock = os.open(folder / "serve.lock", os.O_CREAT | os.O_RDWR, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        raise SetupError(f"A site is already running on the data folder {folder}.") from None


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    with (folder / "start.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def require_migrations() -> None:
    """Parts never migrate: several would race, and the operator may want a backup first."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise SetupError("The database is not ready for this version. Run `mafia-site migrate`.")


def refresh_static_files() -> None:
    """Only when they have changed, since another web process may be serving them."""
    digest = hashlib.sha256()
    files = {name: store for finder in finders.get_finders() for name, store in finder.list([])}
    for name, store in sorted(files.items()):
        digest.update(name.encode() + Path(store.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT, f".{digest.hexdigest()}.collected")
    if not stamp.exists():
        for stale in stamp.parent.glob(".*.collected"):
            stale.unlink()
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.touch()
