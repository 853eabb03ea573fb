"""The tests' own database, out of room or out of reach."""

import socket
from contextlib import contextmanager

from django.db import connection

NO_ROOM = """
    CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql;
    CREATE TRIGGER no_room BEFORE INSERT OR UPDATE ON {} EXECUTE FUNCTION no_room()
"""
# SQLite reports a database at its `max_page_count` just as it does a full disk.
NO_PAGES = """CREATE TRIGGER no_room_{when} BEFORE {when} ON {table}
    BEGIN INSERT INTO ballast VALUES (zeroblob(100000000)); END"""


@contextmanager
def no_room_in(table):
    """For a test with real transactions. On SQLite it binds only connections opened within it."""
    with connection.cursor() as cursor:
        if connection.vendor != "sqlite":
            cursor.execute(NO_ROOM.format(table))
            try:
                yield
            finally:
                cursor.execute("DROP FUNCTION no_room CASCADE")
            return
        cursor.execute("CREATE TABLE ballast (filling)")
        for when in ("INSERT", "UPDATE"):
            cursor.execute(NO_PAGES.format(when=when, table=table))
    options = connection.settings_dict["OPTIONS"]
    usual = options["init_command"]
    options["init_command"] += "; PRAGMA max_page_count=2000"
    connection.close()
    try:
        yield
    finally:
        options["init_command"] = usual
        connection.close()
        for thing in ("TRIGGER no_room_INSERT", "TRIGGER no_room_UPDATE", "TABLE ballast"):
            connection.cursor().execute(f"DROP {thing}")


@contextmanager
def deaf_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def database_down():
    usual = dict(connection.settings_dict)
    connection.close()
    with deaf_port() as port:
        connection.settings_dict.update(NAME=f"{usual['NAME']}/gone", HOST="127.0.0.1", PORT=port)
        try:
            yield
        finally:
            connection.settings_dict.update(usual)


@contextmanager
def redis_down(settings):
    usual = settings.CACHES
    with deaf_port() as port:
        backend = "django.core.cache.backends.redis.RedisCache"
        settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": f"redis://127.0.0.1:{port}"}}
        try:
            yield
        finally:
            settings.CACHES = usual
