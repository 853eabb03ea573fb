from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Label:
    label: Any  # each text here is translated when it is shown
    help: Any = ""
    words: Mapping[str, Any] = field(default_factory=dict)  # for choices; "" for leaving it out
    about: str = ""  # narrows what is offered: to "seats", "orders" or "defences"
    one: Any = ""  # what one item of it is called
    is_rare: bool = False  # folded away until it is used


def rare(label: Any, help: Any = "", words: Mapping[str, Any] | None = None, **more: Any) -> Label:
    return Label(label, help, words or {}, is_rare=True, **more)
