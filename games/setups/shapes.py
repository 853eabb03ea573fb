"""Turn a file's tables into dataclasses, with pydantic's complaints put in a host's words."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from games.setups.errors import SetupError, nearest, within

T = TypeVar("T")

_CAUSES = {
    "missing": "This is needed, but missing.",
    "string": "This must be text, in quotes.",
    "int": "This must be a whole number.",
    "bool": "This must be true or false.",
    "tuple": "This must be a list, in square brackets.",
    "frozen": "This must be a list, in square brackets.",
    "list": "This must be a list, in square brackets.",
    "dataclass": "This must be a table.",
    "dict": "This must be a table.",
    "mapping": "This must be a table.",
}


def key_of(field: str) -> str:
    """`is`, `not`, `from` and the like are keys in a file, but cannot be names in Python."""
    return field.rstrip("_")


def shape(kind: type[T], value: object, place: str) -> T:
    try:
        made: T = _adapter(kind).validate_python([value])[0]  # type: ignore[arg-type]
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the one to name.
        first = min(error.errors(), key=lambda each: each["type"] == "missing")
        raise _explain(kind, first, place) from None
    return made


def table(value: object, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise SetupError(place, _CAUSES["dict"])
    return value


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    # Plain dataclasses take their settings only from a type that holds them.
    return TypeAdapter(list[kind], config=ConfigDict(extra="forbid", alias_generator=key_of))


def _explain(kind: Any, error: ErrorDetails, place: str) -> SetupError:
    for key in error["loc"][1:]:
        kind = _unless_none(kind)
        if is_dataclass(kind):
            hints = get_type_hints(kind)
            keys = {key_of(field.name): hints[field.name] for field in fields(kind)}
            if key not in keys:
                cause = f"“{key}” means nothing here."
                return SetupError(within(place, key), cause, nearest(str(key), keys))
            kind = keys[str(key)]
        elif get_origin(kind) in (dict, Mapping):
            kind = get_args(kind)[1]
        elif get_origin(kind) in (tuple, list, frozenset):
            kind = get_args(kind)[0]
        else:
            break
        place = within(place, key)
    kind = _unless_none(kind)
    if get_origin(kind) is Literal:
        words = [str(word) for word in get_args(kind)]
        cause = f"This must be one of: {', '.join(words)}."
        if error["type"] != "missing":
            return SetupError(place, cause, nearest(str(error["input"]), words))
    return SetupError(place, _CAUSES.get(error["type"].partition("_")[0], f"{error['msg']}."))


def _unless_none(kind: Any) -> Any:
    if get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind):
        return get_args(kind)[0]
    return kind
