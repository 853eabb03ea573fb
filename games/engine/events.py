"""What happened, and who may know."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from games.engine.casting import SeatId


@dataclass(frozen=True, slots=True)
class Audience:
    """The moderators are in every audience, and alone in one that names nobody else."""

    everyone: bool
    seats: tuple[SeatId, ...]


EVERYONE = Audience(everyone=True, seats=())
MODERATORS = Audience(everyone=False, seats=())


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    audience: Audience
    data: Mapping[str, Any]  # plain JSON values


@dataclass(frozen=True, slots=True)
class Death:
    """The secret side of a death, from which its story and clue are drafted (M21)."""

    seat: SeatId
    role: str
    cause: Literal["ability", "vote", "modkill", "ruling"]
    killer: SeatId | None
