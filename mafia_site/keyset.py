"""Pages of a long list, found by a unique, indexed key. A deep page costs what the first does."""

from typing import NamedTuple, TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


class Links(NamedTuple):
    """The keys that lead to the previous page and the next, where there is one."""

    before: object = None
    after: object = None


def page(
    rows: QuerySet[Row],
    key: str,
    size: int,
    *,
    after: object = None,
    before: object = None,
    span: tuple[object, object] | None = None,
) -> tuple[list[Row], Links]:
    """A link that leads off either end of the list gives its first page.

    `span` keeps to the keys from its first up to its second, and must hold `after` and `before`.
    They take the place of one of its ends: given two bounds on one side, SQLite seeks to either.
    """
    low, high = ({f"{key}__gte": span[0]}, {f"{key}__lt": span[1]}) if span else ({}, {})
    found, has_earlier, has_later = [], True, True
    if after is not None:
        found = list(rows.filter(**{f"{key}__gt": after}, **high).order_by(key)[: size + 1])
        has_later = len(found) > size
    elif before is not None:
        earlier = list(rows.filter(**{f"{key}__lt": before}, **low).order_by(f"-{key}")[: size + 1])
        found = earlier[:size][::-1] if len(earlier) > size else []
    if not found:
        found = list(rows.filter(**low, **high).order_by(key)[: size + 1])
        has_earlier, has_later = False, len(found) > size
    found = found[:size]
    return found, Links(
        getattr(found[0], key) if has_earlier else None,
        getattr(found[-1], key) if has_later else None,
    )
