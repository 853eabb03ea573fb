from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any


@dataclass(frozen=True)
class Note:
    """What a message says. All of it is plain text, whoever wrote it."""

    title: str
    lines: Sequence[str]
    path: str
    deadline: tuple[str, datetime] | None = None  # such as "Day 2 ends", and when


# Words a message from its topic and `about`, just before it is sent. None drops it.
Writer = Callable[[str, Mapping[str, Any]], Note | None]

writers: dict[str, Writer] = {}
