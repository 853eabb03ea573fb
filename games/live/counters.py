"""Tell cheaply whether a game has changed for a viewer since their page was drawn.

`Game.pulses` has a counter for each audience, raised by every change that the audience can see.
Players' posts and votes in the game thread raise a separate counter, `TALK`, since they look the
same to everyone.

A page polls with a signed `Token` of the counters that its viewer may watch. Once any of them but
`TALK` has risen, the token is out of date for good, and the poll goes to a view that checks who is
asking. Losing a seat raises one, so an old token reveals nothing.
"""

import json
import threading
import time
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.core import signing

from games.models import ALL, TALK, Game
from games.models.record import counter_of
from mafia_site import sql

CACHED_SECONDS = 0.5


class Token(NamedTuple):
    slug: str
    audience: str
    changes: int
    talk: int

    def __str__(self) -> str:
        return _signed(self)


class Counters(NamedTuple):
    pulses: Mapping[str, int]
    stamps: Mapping[str, str]

    @property
    def talk(self) -> int:
        return self.pulses.get(TALK, 0)


def _signer() -> signing.Signer:
    return signing.Signer(salt="games.live")


@lru_cache(maxsize=4096)
def _signed(token: Token) -> str:
    return _signer().sign(".".join(map(str, token)))


def _token(slug: str, audience: str, pulses: Mapping[str, int]) -> Token:
    changes = sum(pulses.get(each, 0) for each in {ALL, counter_of(audience)})
    return Token(slug, audience, changes, pulses.get(TALK, 0))


def token(game: Game, audience: str) -> Token:
    return _token(game.slug, audience, game.pulses)


def read(signed: str) -> Token | None:
    return _read(signed) if len(signed) < 200 else None


@lru_cache(maxsize=4096)
def _read(signed: str) -> Token | None:
    try:
        slug, audience, changes, talk = _signer().unsign(signed).split(".")
    except (signing.BadSignature, ValueError):
        return None
    return Token(slug, audience, int(changes), int(talk))


_recent: LRUCache[tuple[object, ...], Counters | None] = LRUCache(1024)
_guard = threading.Lock()


@cached(_recent, lock=_guard)
def _counters(slug: str, _moment: int) -> Counters | None:
    found = sql.rows("SELECT pulses, stamps FROM games_game WHERE slug = %s", [slug])
    return Counters(*map(json.loads, found[0])) if found else None


def counters(held: Token) -> Counters | None:
    """The game's counters, or None if the token is out of date.

    They are cached for half a second, so they may be older than the token.
    """
    return _unless_outdated(held, _counters(held.slug, _moment()))


def counters_in_hand(held: Token) -> Counters | None:
    """Like `counters`, but never queries the database: None if they are not cached."""
    with _guard:
        found = _recent.get((held.slug, _moment()))
    return _unless_outdated(held, found)


def _moment() -> int:
    return int(time.monotonic() / CACHED_SECONDS)


def _unless_outdated(held: Token, found: Counters | None) -> Counters | None:
    if found is None or _token(held.slug, held.audience, found.pulses).changes > held.changes:
        return None
    return found
