"""Tables as lines of JSON, read and written through the models of their own day."""

import json
from base64 import b64encode
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import IO, Any
from uuid import UUID

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, JSONField, Model
from django.utils.duration import duration_iso_string

from mafia_site import sql
from mafia_site.backups.archive import Table

BATCH = 200


def models_at(loader: MigrationLoader, applied: list[tuple[str, str]]) -> dict[str, type[Model]]:
    """By table, as they were when just these migrations had run."""
    models = loader.graph.make_state(applied).apps.get_models(include_auto_created=True)
    stored = [each for each in models if each._meta.managed and not each._meta.proxy]
    return {each._meta.db_table: each for each in stored}


def _fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    stored = [each for each in model._meta.local_fields if each.concrete and not each.generated]
    return {str(each.column): each for each in stored}


def _spell(value: object) -> str:
    """As the field's `to_python` reads it. Django's own encoder would drop microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def dump(model: type[Model], out: IO[bytes]) -> Table:
    fields, count = _fields(model), 0
    rows = model._base_manager.order_by("pk").values_list(*(f.attname for f in fields.values()))
    for row in rows.iterator(BATCH):
        out.write(json.dumps(row, default=_spell, separators=(",", ":")).encode() + b"\n")
        count += 1
    return Table(columns=list(fields), rows=count, last_key=_last_key(model))


def load(model: type[Model], table: Table, lines: Iterable[bytes]) -> None:
    """In plain SQL, so that no default, signal or `auto_now` changes a row."""
    known, quote = _fields(model), connection.ops.quote_name
    if sorted(table.columns) != sorted(known):
        raise ValueError("The columns are not those of the migrations.")
    fields, name = [known[column] for column in table.columns], quote(model._meta.db_table)
    columns, marks = ", ".join(map(quote, table.columns)), sql.blanks(fields)
    rows = (
        [_stored(field, value) for field, value in zip(fields, json.loads(line), strict=True)]
        for line in lines
    )
    count = 0
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {name}")  # What a migration put there is in the backup too.
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(f"INSERT INTO {name} ({columns}) VALUES ({marks})", batch)
            count += len(batch)
    if count != table.rows:
        raise ValueError("Rows are missing.")
    if table.last_key:
        _set_last_key(model, table.last_key)


def _stored(field: "Field[Any, Any]", value: object) -> Any:
    if isinstance(field, JSONField) and not field.null:
        return field.get_db_prep_value(value, connection)  # None is JSON's null here
    return None if value is None else field.get_db_prep_save(field.to_python(value), connection)


def _last_key(model: type[Model]) -> int | None:
    table, key = model._meta.db_table, model._meta.auto_field
    if key is None:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [table, key.column])
        given = cursor.fetchone()[0]
    highest = model._base_manager.order_by("-pk").values_list("pk", flat=True).first()
    return max(given or 0, highest or 0) or None


def _set_last_key(model: type[Model], last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, model._meta.pk.column, last])
