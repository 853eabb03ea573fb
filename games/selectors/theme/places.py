"""Places in a cast, such as "the second Vanilla Townie", which exist before any seat does.

A place is known by its casting and not by its position, so it survives an edit to the rest of the
cast.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator

from games.engine import Cast, Casting
from games.models import Seat

_MOST_COPIES = 200  # more than any cast has seats


def key(casting: Casting, copy: int) -> str:
    """A digest, since a page's address must not name a role."""
    named = json.dumps([casting.team, casting.role, casting.overlays, copy])
    return hashlib.sha256(named.encode()).hexdigest()[:12]


def among(castings: Iterable[Casting]) -> dict[str, Casting]:
    copies = Counter(castings).items()
    return {key(each, copy): each for each, many in copies for copy in range(many)}


def copies(casting: Casting) -> Iterator[str]:
    """A casting's places in order, including those that only a larger cast has."""
    return (key(casting, copy) for copy in range(_MOST_COPIES))


def casting_at(place: str, castings: Iterable[Casting]) -> Casting | None:
    """The one of these that a place is a copy of. The seventh Vanilla fits a cast with four."""
    return next((each for each in set(castings) if place and place in copies(each)), None)


def assignable(cast: Cast) -> dict[str, Casting]:
    """The places that the dice cannot change. Powers may be handed to any seat."""
    return {} if cast.powers else among(cast.seats)


def possible(cast: Cast, written: set[str]) -> dict[str, Casting]:
    """The places that a cast can deal.

    Where the dice decide how many copies there are, it gives one more than have been `written`.
    """
    most = Counter[Casting]()
    for variant in cast.variants or [()]:
        most |= Counter([*cast.seats, *variant])
    if cast.draws or cast.powers:
        for casting in sorted(cast.castings, key=repr):
            last = max((n for n in range(cast.size) if key(casting, n) in written), default=-1)
            most[casting] = max(most[casting], min(last + 2, cast.size))
    return among(most.elements())


def of(seat: Seat) -> str:
    """The seats of a game that began before there were places go by their numbers."""
    return seat.place or seat.key
