"""Copies rows inside the database, whatever fields their models have."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Case, CharField, F, Field, Max, Model, TextField, Value, When
from django.db.models.functions import Concat, Left

Marks = Mapping[type[Model], int]
Steps = Mapping[type[Model], Mapping[str, Any]]
Spans = Mapping[Any, tuple[int, int]]  # each model's mark, and how many keys lie beyond it


def marks(models: Iterable[type[Model]]) -> Marks:
    """The highest key of each model, as things stand."""
    return {model: model._base_manager.aggregate(top=Max("pk"))["top"] or 0 for model in models}


def multiply(since: Marks, times: int, steps: Steps | None = None) -> None:
    """Copy the rows made since these marks until there are so many sets of them.

    Each set's rows point to one another. `steps` says how much a field grows from set to set.
    """
    tops = marks(since)
    spans = {
        model: (mark, tops[model] - mark) for model, mark in since.items() if tops[model] > mark
    }
    made = 1
    while made < times:
        more = min(made, times - made)
        for model in spans:
            _copy(model, more, made, spans, (steps or {}).get(model, {}))
        made += more
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(spans)):
            cursor.execute(statement)


def _copy(
    model: type[Model], sets: int, shift: int, spans: Spans, steps: Mapping[str, Any]
) -> None:
    """The first `sets` sets, each to the place of the set that is `shift` further on."""

    def copied(field: Field[Any, Any]) -> Any:
        name, target = field.attname, model if field.primary_key else field.related_model
        if target in spans:
            mark, size = spans[target]
            moved = When(**{f"{name}__gt": mark}, then=F(name) + shift * size)
            return Case(moved, default=F(name), output_field=target._meta.pk)
        if name in steps:
            return F(name) + shift * steps[name]
        if field.unique and isinstance(field, CharField | TextField):
            parts = (Left(name, 8), Value("x"), copied(model._meta.pk))
            return Concat(*parts, output_field=TextField())
        return name

    (mark, size), fields = spans[model], model._meta.concrete_fields
    rows = model._base_manager.filter(pk__gt=mark, pk__lte=mark + sets * size).order_by()
    select, parameters = rows.values_list(*map(copied, fields)).query.sql_with_params()
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {model._meta.db_table} ({columns}) {select}", parameters)
