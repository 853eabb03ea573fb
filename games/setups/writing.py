"""Write a document as TOML, keeping the comments and layout of the text that it came from."""

import re
import tomllib
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from games.setups.outline import Document


def write(document: Document, over: str = "") -> str:
    # tomlkit cannot edit every layout, so its work is read back before it is trusted.
    with suppress(TOMLKitError, LookupError, TypeError, ValueError):
        edited = tomlkit.parse(over)
        _update(edited, tomllib.loads(over), document, 0)
        text = tomlkit.dumps(edited)
        found = tomllib.loads(text)
        if found == document and _order(found) == _order(document):
            return text
    fresh = tomlkit.document()
    _update(fresh, {}, document, 0)
    # It writes the escape character in a way that only later versions of TOML allow.
    return re.sub(r"\\.", lambda m: r"\u001b" if m[0] == r"\e" else m[0], tomlkit.dumps(fresh))


def _order(document: Document) -> dict[str, list[str]]:
    return {key: list(value) for key, value in document.items() if _holds_parts(value)}


def _holds_parts(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(each, dict) for each in value.values())


def _update(table: Any, old: Document, new: Document, depth: int) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if depth == 0 and _holds_parts(value):
                _lift_moved(table[key], old[key], value)
            _update(table[key], old[key], value, depth + 1)
        elif key not in old or old[key] != value:
            table[key] = _inline(value) if isinstance(table, InlineTable) else _item(value, depth)


def _lift_moved(table: Any, old: Document, new: Document) -> None:
    """Order counts among teams and casts. Parts that have moved are written again, last."""
    kept = [key for key in old if key in new]
    if kept != list(new)[: len(kept)]:
        for key in list(old):
            if key != next(iter(new)):
                del table[key], old[key]


def _item(value: Any, depth: int) -> Any:
    if depth == 0 and value and _holds_parts(value):
        table = tomlkit.table(is_super_table=True)
        for key, each in value.items():
            table[key] = _section(each)
        return table
    if depth <= 1 and isinstance(value, dict):
        return _section(value)
    if depth == 0 and value and isinstance(value, list) and all(type(v) is dict for v in value):
        sections = tomlkit.aot()
        for each in value:
            sections.append(_section(each))
        return sections
    return _inline(value)


def _section(value: Document) -> Any:
    table = tomlkit.table()
    for key, each in value.items():
        table[key] = _inline(each)
    return table


def _inline(value: Any, *, is_outermost: bool = True) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        for key, each in value.items():
            table[key] = _inline(each, is_outermost=False)
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(_inline(each, is_outermost=False) for each in value)
        return array.multiline(is_outermost and len(array.as_string()) > 80)
    return value
