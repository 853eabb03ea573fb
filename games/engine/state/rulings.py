"""What a moderator can hand to `apply_ruling`."""

from dataclasses import dataclass
from typing import Literal

from games.engine.setup.casting import Casting, SeatId
from games.engine.state.moves import Order

Fate = Literal["dies", "survives", "modkilled"]


@dataclass(frozen=True, slots=True)
class Kill:
    """Kill a seat at once and in public. It can still win with its team."""

    seat: SeatId


@dataclass(frozen=True, slots=True)
class Modkill:
    """Modkill a seat: at once by day, or first thing at the close by night (C18)."""

    seat: SeatId


@dataclass(frozen=True, slots=True)
class Revive:
    seat: SeatId


@dataclass(frozen=True, slots=True)
class SetFate:
    """Correct what the coming close does to a seat (C16). `None` leaves it to the rules again.

    Only the moderators are told: the report reads as if the rules had brought it about.
    """

    seat: SeatId
    fate: Fate | None


@dataclass(frozen=True, slots=True)
class Recast:
    seat: SeatId
    casting: Casting


@dataclass(frozen=True, slots=True)
class AddEffect:
    seat: SeatId
    trait: str


@dataclass(frozen=True, slots=True)
class ClearEffect:
    seat: SeatId
    trait: str


@dataclass(frozen=True, slots=True)
class EnterOrder:
    """An order on a player's behalf. It must be one that its giver could have given."""

    order: Order


@dataclass(frozen=True, slots=True)
class CancelOrder:
    actor: SeatId
    ability: str


@dataclass(frozen=True, slots=True)
class Tell:
    """A private result in the moderator's own words."""

    seat: SeatId
    text: str


@dataclass(frozen=True, slots=True)
class DecideVote:
    """Make today's ballots final, as twilight does, or else open the vote again (C22)."""

    decided: bool


@dataclass(frozen=True, slots=True)
class End:
    """End the game with these winning teams; with none, it is a draw."""

    winners: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Abandon:
    """End the game with no result."""


Ruling = (
    Kill
    | Modkill
    | Revive
    | SetFate
    | Recast
    | AddEffect
    | ClearEffect
    | EnterOrder
    | CancelOrder
    | Tell
    | DecideVote
    | End
    | Abandon
)
