"""Build a fixture's rows once in each process, and give every later test a copy of them."""

from copy import deepcopy
from functools import wraps

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone


def snapshotted(build):
    """For a function of the clock whose only effects are on the database and the time.

    It runs again whenever it finds other rows than before, and always on a site that sends mail.
    """
    snapshots = {}

    @wraps(build)
    def recall(clock, *args):
        if settings.MAIL_ENABLED:
            return build(clock, *args)
        before = _rows()
        key = (timezone.now(), settings.SITE_URL, repr(before))
        if key not in snapshots:
            built = build(clock, *args)
            changed = {model: rows for model, rows in _rows().items() if rows != before[model]}
            snapshots[key] = changed, timezone.now(), clock, deepcopy(built, {id(clock): clock})
            return built
        changed, moment, first_clock, built = snapshots[key]
        _write(changed)
        clock.move_to(moment)
        return deepcopy(built, {id(first_clock): clock})

    return recall


def _columns(model):
    return ", ".join(f'"{field.column}"' for field in model._meta.local_concrete_fields)


def _rows():
    rows = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.app_label not in {"auth", "contenttypes"} and not model._meta.proxy:
                cursor.execute(f'SELECT {_columns(model)} FROM "{model._meta.db_table}" ORDER BY 1')
                rows[model] = cursor.fetchall()
    return rows


@transaction.atomic
def _write(tables):
    with connection.cursor() as cursor:
        for model, rows in tables.items():
            table = model._meta.db_table
            places = ", ".join("%s" for _ in model._meta.local_concrete_fields)
            cursor.execute(f'DELETE FROM "{table}"')
            cursor.executemany(f'INSERT INTO "{table}" ({_columns(model)}) VALUES ({places})', rows)
        # A restore of a backup may have set PostgreSQL's sequences back since the rows were made.
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables)):
            cursor.execute(statement)
