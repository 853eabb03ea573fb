"""Whether a site may be restored over: nothing serves it, and it holds no member or game."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

from mafia_site.environment import SetupError
from mafia_site.serving import locks

# In SQL, since the tables may be of any version.
_SERVED = """SELECT 1 FROM games_heartbeat, pg_stat_activity
    WHERE at > now() - interval '30 seconds' AND datname = current_database()
    AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""


@contextmanager
def held() -> Iterator[None]:
    """Also keeps `serve` from starting meanwhile."""
    try:
        lock = locks.claim(settings.DATA_DIR)
    except SetupError as error:
        raise SetupError(f"{error} Stop it first.") from None
    try:
        if connection.vendor != "sqlite":
            _require_vacant("The database at DATABASE_URL", "database")
        elif Path(connection.settings_dict["NAME"]).exists():
            _require_vacant(str(settings.DATA_DIR), "data folder")
        yield
    finally:
        os.close(lock)


def _require_vacant(where: str, kind: str) -> None:
    tables = set(connection.introspection.table_names())
    if connection.vendor != "sqlite" and "games_heartbeat" in tables and _finds(_SERVED):
        raise SetupError("A site is running on the database at DATABASE_URL. Stop it first.")
    if any(_finds(f"SELECT 1 FROM {name}") for name in tables & {"accounts_user", "games_game"}):
        raise SetupError(f"{where} already holds members or games. Restore into an empty {kind}.")


def _finds(query: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"{query} LIMIT 1")
        return cursor.fetchone() is not None
