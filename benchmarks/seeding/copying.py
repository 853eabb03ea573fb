"""Copies rows inside the database, whatever fields their models have."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Case, CharField, F, Field, Max, Model, TextField, Value, When
from django.db.models.functions import Concat

Marks = Mapping[type[Model], int]
Steps = Mapping[type[Model], Mapping[str, Any]]


def marks(models: Iterable[type[Model]]) -> Marks:
    """The highest key of each model, as things stand."""
    return {model: model._base_manager.aggregate(top=Max("pk"))["top"] or 0 for model in models}


def repeat(since: Marks, copies: int, steps: Steps | None = None) -> None:
    """Add copies of the rows made since these marks, each pointing within its own copy.

    `steps` says how much some fields grow from one copy to the next.
    """
    until = marks(since)
    spans = {model: (mark, until[model]) for model, mark in since.items() if until[model] > mark}
    with connection.cursor() as cursor:
        for model, (first, last) in spans.items():
            fields, growth = model._meta.concrete_fields, (steps or {}).get(model, {})
            columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
            rows = model._base_manager.filter(pk__gt=first, pk__lte=last).order_by()
            for copy in range(1, copies + 1):
                values = [_copied(field, copy, spans, growth) for field in fields]
                select, parameters = rows.values_list(*values).query.sql_with_params()
                insert = f"INSERT INTO {model._meta.db_table} ({columns}) {select}"
                cursor.execute(insert, parameters)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(spans)):
            cursor.execute(statement)


def _copied(
    field: Field[Any, Any],
    copy: int,
    spans: Mapping[Any, tuple[int, int]],
    growth: Mapping[str, Any],
) -> Any:
    name, target = field.attname, field.model if field.primary_key else field.related_model
    if target in spans:
        first, last = spans[target]
        moved = When(**{f"{name}__gt": first}, then=F(name) + copy * (last - first))
        return Case(moved, default=F(name), output_field=target._meta.pk)
    if name in growth:
        return F(name) + copy * growth[name]
    if field.unique and isinstance(field, CharField | TextField):
        return Concat(name, Value(f"x{copy}"), output_field=TextField())
    return name
