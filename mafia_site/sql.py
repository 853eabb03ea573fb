"""For the few small queries that every page or post makes.

The ORM takes ten times as long to write one as the database does to answer it. Each must read alike
to SQLite and PostgreSQL.
"""

from collections.abc import Mapping, Sequence, Sized
from datetime import datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models


def rows(query: str, values: Sequence[Any] | Mapping[str, Any] = ()) -> list[tuple[Any, ...]]:
    """JSON comes as text, and on SQLite a truth value as 0 or 1."""
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall()) if cursor.description else []


def blanks(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def insert(new: models.Model) -> None:
    """As `save` would, but with no signals."""
    fields = [field for field in new._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    query = f"INSERT INTO {new._meta.db_table} ({columns}) VALUES ({blanks(fields)})"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(query, _stored(new, fields))
            new.pk = cursor.lastrowid
        else:
            cursor.execute(f"{query} RETURNING id", _stored(new, fields))
            [new.pk] = cursor.fetchone()
    new._state.adding, new._state.db = False, DEFAULT_DB_ALIAS


def update(changed: models.Model, *names: str) -> None:
    """As `save` would with `update_fields`, but with no signals."""
    fields = [field for field in changed._meta.concrete_fields if field.name in names]
    assert len(fields) == len(names), names
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    query = f"UPDATE {changed._meta.db_table} SET {columns} WHERE id = %s"
    rows(query, [*_stored(changed, fields), changed.pk])


def _stored(row: models.Model, fields: Sequence["models.Field[Any, Any]"]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


def moment(at: datetime) -> object:
    """As the database stores it."""
    return connection.ops.adapt_datetimefield_value(at)
