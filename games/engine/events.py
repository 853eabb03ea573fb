"""What happened, and who may know."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from games.engine.casting import SeatId


class Audience(NamedTuple):
    """The moderators are in every audience, and alone in one that names nobody else."""

    everyone: bool
    seats: tuple[SeatId, ...]


EVERYONE = Audience(everyone=True, seats=())
MODERATORS = Audience(everyone=False, seats=())


class Event(NamedTuple):
    kind: str
    audience: Audience
    data: Mapping[str, Any]  # plain JSON values


class Death(NamedTuple):
    """The secret side of a death, from which its story and clue are drafted (M21)."""

    seat: SeatId
    role: str
    cause: Literal["ability", "vote", "modkill", "ruling"]
    killer: SeatId | None
