"""What an email or a push says. It is worded as it leaves, since by then much may have changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from mafia_site.accounts.models import User


@dataclass(frozen=True)
class Letter:
    title: str
    detail: str
    path: str
    good_until: datetime | None = None  # a push service may keep it this long for a phone


# Given a kind, what it is about and its reader: a letter, a time to ask again, or None if stale.
Writer = Callable[[str, Mapping[str, Any], User], Letter | datetime | None]

writers: dict[str, Writer] = {}
"""By name. An app adds its own in its `tasks` module."""
