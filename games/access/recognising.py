"""Find an account's seat or moderator status in a game. The database is asked every time."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from django.http import Http404

from games.access.viewers import Viewer
from games.live import game_cache
from games.models import ALL, INFORMED, MODS, PHASE_STATES, TALK, WATCH, Game, Watcher
from mafia_site import sql
from mafia_site.accounts.models import User

GAME_BYTES = 100_000  # a rough size for a cached game, with its state and seats


class _Part(NamedTuple):
    stamps: Mapping[str, str]  # the game's stamps when this was read
    seat: str | None
    moderates: bool
    is_informed: bool
    is_warned: bool

    @property
    def audience(self) -> str:
        """Whose changes a cached game must have. Any other member may be a spectator."""
        return MODS if self.moderates else self.seat or (INFORMED if self.is_informed else WATCH)


_PART = """
    SELECT stamps,
        (SELECT number FROM games_seat JOIN games_tenure ON games_seat.id = seat_id
            WHERE game_id = game.id AND user_id = %(user)s AND until IS NULL LIMIT 1),
        EXISTS (SELECT 1 FROM games_moderator
            WHERE game_id = game.id AND user_id = %(user)s AND until IS NULL),
        (SELECT MIN(part) FROM games_watcher WHERE game_id = game.id AND user_id = %(user)s
            AND until IS NULL AND part IN ('informed', 'spectator'))
    FROM games_game AS game WHERE slug = %(slug)s"""


def _part(slug: str, user: User | None) -> _Part:
    asked = {"slug": slug, "user": user.pk if user else 0}
    for stamps, seat, moderates, watches in sql.rows(_PART, asked):
        return _Part(
            json.loads(stamps),
            seat and str(seat),
            bool(moderates) and not seat,
            watches == Watcher.Part.INFORMED and not (moderates or seat),
            watches is not None,
        )
    raise Http404


def _playing(part: _Part, game: Game, user: User | None, *, remembers: bool) -> Viewer:
    seat = game.roster[part.seat] if part.seat else None
    watching = {"is_informed": part.is_informed, "is_warned": part.is_warned}
    return Viewer(game, user, seat, part.moderates, remembers=remembers, **watching)


def identify(game: Game, user: User | None) -> Viewer:
    """Make the `Viewer` for an account in a game. Being site staff gives no extra access."""
    if user is None:
        return Viewer(game, None)
    return _playing(_part(game.slug, user), game, user, remembers=False)


def recognise(slug: str, user: User | None) -> Viewer:
    """Like `identify`, but by slug, and using the cached copy of a started game if it is
    current.
    """
    if "\0" in slug:
        raise Http404
    part = _part(slug, user)
    game = _shared(slug, part.stamps, part.audience if user else ALL)
    if game is None:
        game = share(find(slug=slug))
        if game.stamps != part.stamps:  # the game changed between the two queries
            part = _part(slug, user)
    if game.phase is None:
        part = part._replace(seat=None)
    return _playing(part, game, user, remembers=game.phase is not None)


def _shared(slug: str, stamps: Mapping[str, str], audience: str) -> Game | None:
    """The cached game, unless something that this audience can see has changed since it was
    read.
    """
    game: Game | None = game_cache.VALUES.find(slug)
    watched = (ALL, TALK, audience)
    if game and game_cache.version(game.stamps, *watched) == game_cache.version(stamps, *watched):
        return game
    return None


def share(game: Game) -> Game:
    """Cache a started game for other requests. The caller must not change it afterwards."""
    if game.phase is not None:
        game_cache.VALUES.keep(game.slug, game, GAME_BYTES)
    return game


def find(**where: str) -> Game:
    games = Game.objects.select_related("phase").defer(*PHASE_STATES)
    if any("\0" in value for value in where.values()) or not (found := games.filter(**where)):
        raise Http404
    return found[0]


def passer_by(slug: str, stamps: Mapping[str, str], talk: int) -> Viewer | None:
    """A signed-out viewer of a started public game, or None for any other game.

    The cached game is used if it has the public stamp in `stamps` and a `TALK` counter of at least
    `talk`.
    """
    game: Game | None = game_cache.VALUES.find(slug)
    if not game or game.stamps.get(ALL) != stamps.get(ALL) or game.pulses.get(TALK, 0) < talk:
        game = share(find(slug=slug))
    is_on_show = game.visibility == Game.Visibility.PUBLIC and game.phase is not None
    return Viewer(game, None, remembers=True) if is_on_show else None
