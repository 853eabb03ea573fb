"""A trait that openly refuses its holder's posts or ballots."""

from dataclasses import dataclass
from typing import Literal

from games.engine.ability import Trait
from games.engine.state import Seat

Forbidden = Literal["post", "ballot", "private-ballot"]


@dataclass(frozen=True, kw_only=True)
class Forbid(Trait):
    kind = "forbid"

    what: tuple[Forbidden, ...]


def forbids(seat: Seat, what: Forbidden) -> bool:
    return bool(seat.marks) and any(what in rule.what for _, rule in seat.holding(Forbid))
