"""Who a viewer is to a game. A request fetches a game, channel or post here and nowhere else.

Whatever a viewer may not have raises the same `Http404` as what does not exist.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from games import engine, remembered
from games.engine import Onlooker
from games.models import (
    ALL,
    MODS,
    PHASE_STATES,
    TALK,
    THREAD,
    Game,
    Moderator,
    Phase,
    Post,
    Seat,
    Signup,
    Tenure,
    line_of,
)
from games.narration import Narrator
from mafia_site import sql
from mafia_site.accounts.models import User

INVITATION_COOKIE = "invitation"
SPECTATOR = "spectator"
GAME_BYTES = 100_000  # roughly, with its state and seats


@dataclass(frozen=True)
class Channel:
    key: str
    handle: str  # stands for the key in addresses, where the key would tell a role
    url: str
    name: str
    can_post: bool
    members: tuple[str, ...] = ()

    @property
    def is_thread(self) -> bool:
        return self.key == THREAD

    @property
    def is_line(self) -> bool:
        return self.key.startswith(line_of(""))


@dataclass(frozen=True)
class Viewer:
    game: Game
    user: User | None
    seat: Seat | None = None
    moderates: bool = False
    borrowed: bool = False  # a moderator looking through someone else's eyes
    remembers: bool = False  # its game is shared between requests: see `games.remembered`

    def as_spectator(self) -> Self:
        return type(self)(self.game, None, remembers=self.remembers)

    @property
    def hosts(self) -> bool:
        return self.user is not None and self.user.pk == self.game.host_id

    @property
    def phase(self) -> Phase:
        assert self.game.phase is not None, "a game has no phase before it starts"
        return self.game.phase

    @property
    def audience(self) -> str:
        return MODS if self.moderates else self.seat.key if self.seat else ALL

    @cached_property
    def perspective(self) -> engine.Perspective:
        onlooker = Onlooker.MODERATOR if self.moderates else Onlooker.SPECTATOR
        return engine.perspective(self.game.state, self.seat.key if self.seat else onlooker)

    @cached_property
    def offers(self) -> tuple[engine.Offer, ...]:
        return engine.legal_orders(self.game.state, self.seat.key) if self.seat else ()

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.game.setup, self.game.names)

    @cached_property
    @remembered.for_one
    def channels(self) -> list[Channel]:
        game, running = self.game, not self.game.is_over
        found = [_channel(game, THREAD, _("Game thread"), self.user is not None)]
        for each in self.perspective.channels:
            can_post = running and (self.moderates or each.can_post)
            name = each.name
            if (own := each.key.partition(":")[2]) and own != self.audience:
                name = f"{name}: {game.names[own]}"  # one for each (S4)
            found.append(_channel(game, each.key, name, can_post, each.members))
        if self.moderates:
            found += [_line(game, seat, seat.name) for seat in game.roster.values()]
        elif self.seat and game.has_had_moderators:
            found.append(_line(game, self.seat, _("Moderators")))
        return found

    @cached_property
    def read_marks(self) -> dict[str, int]:
        """The last post that they have read, in each channel."""
        if self.user is None:
            return {}
        marks = "SELECT channel, number FROM games_readmark WHERE game_id = %s AND user_id = %s"
        return dict(sql.rows(marks, [self.game.pk, self.user.pk]))


def _channel(
    game: Game, key: str, name: str, can_post: bool, members: tuple[str, ...] = ()
) -> Channel:
    handle = channel_handle(game, key)
    url = reverse("game", args=[game.slug, handle]) if handle else game.url
    return Channel(key, handle, url, name, can_post, members)


def _line(game: Game, seat: Seat, name: str) -> Channel:
    return _channel(game, line_of(seat.key), name, True, (seat.key,))


def channel_handle(game: Game, key: str) -> str:
    if key == THREAD:
        return ""
    return salted_hmac("channel", f"{game.slug}/{key}", algorithm="sha256").hexdigest()[:12]


class _Part(NamedTuple):
    stamps: Mapping[str, str]  # the game's, at that moment
    seat: str | None
    moderates: bool


_PART = """
    SELECT stamps,
        (SELECT number FROM games_seat JOIN games_tenure ON games_seat.id = seat_id
            WHERE game_id = game.id AND user_id = %(user)s AND until IS NULL LIMIT 1),
        EXISTS (SELECT 1 FROM games_moderator
            WHERE game_id = game.id AND user_id = %(user)s AND until IS NULL)
    FROM games_game AS game WHERE slug = %(slug)s"""


def _part(slug: str, user: User | None) -> _Part:
    for stamps, seat, moderates in sql.rows(_PART, {"slug": slug, "user": user.pk if user else 0}):
        return _Part(json.loads(stamps), seat and str(seat), bool(moderates) and not seat)
    raise Http404


def _playing(part: _Part, game: Game, user: User | None, *, remembers: bool) -> Viewer:
    seat = game.roster[part.seat] if part.seat else None
    return Viewer(game, user, seat, part.moderates, remembers=remembers)


def identify(game: Game, user: User | None) -> Viewer:
    """Who this account is to this game. Being site staff counts for nothing."""
    if user is None:
        return Viewer(game, None)
    return _playing(_part(game.slug, user), game, user, remembers=False)


def _recognise(slug: str, user: User | None) -> Viewer:
    """As `identify`, but sharing one copy of a started game between requests."""
    if "\0" in slug:
        raise Http404
    part = _part(slug, user)
    game = _shared(slug, part.stamps, MODS if part.moderates else part.seat or ALL)
    if game is None:
        game = share(_find(slug=slug))
        if game.stamps != part.stamps:  # it has changed meanwhile, and so may their part in it
            part = _part(slug, user)
    if game.phase is None:
        part = part._replace(seat=None)
    return _playing(part, game, user, remembers=game.phase is not None)


def _shared(slug: str, stamps: Mapping[str, str], audience: str) -> Game | None:
    """The copy in hand, if nothing that this audience may know has changed since it was read."""
    game: Game | None = remembered.VALUES.find(slug)
    watched = (ALL, TALK, audience)
    if game and remembered.version(game.stamps, *watched) == remembered.version(stamps, *watched):
        return game
    return None


def share(game: Game) -> Game:
    """Make this the copy in hand. Nobody may change it afterwards."""
    if game.phase is not None:
        remembered.VALUES.keep(game.slug, game, GAME_BYTES)
    return game


def _find(**where: str) -> Game:
    if any("\0" in value for value in where.values()):
        raise Http404
    try:
        return Game.objects.select_related("phase").defer(*PHASE_STATES).get(**where)
    except Game.DoesNotExist:
        raise Http404 from None


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def viewer(request: HttpRequest, slug: str) -> Viewer:
    found = _recognise(slug, signed_in(request))
    game = found.game
    if game.visibility == Game.Visibility.PUBLIC or found.seat or found.moderates or found.hosts:
        return found
    if game.visibility == Game.Visibility.INVITATION and (
        constant_time_compare(request.COOKIES.get(INVITATION_COOKIE, ""), game.invitation)
        or (found.user and game.signups.filter(user=found.user).exists())
    ):
        return found
    raise Http404


def passer_by(slug: str, stamps: Mapping[str, str]) -> Viewer | None:
    """A signed-out visitor to a public game that is under way, and has just shown these stamps."""
    game = _shared(slug, stamps, ALL) or share(_find(slug=slug))
    is_on_show = game.visibility == Game.Visibility.PUBLIC and game.phase is not None
    return Viewer(game, None, remembers=True) if is_on_show else None


def invited_to(token: str) -> Game:
    return _find(invitation=token, visibility=Game.Visibility.INVITATION)


def started(request: HttpRequest, slug: str) -> Viewer:
    found = viewer(request, slug)
    if found.game.phase is None:
        raise Http404
    return found


def player(request: HttpRequest, slug: str) -> Viewer:
    found = started(request, slug)
    if found.seat is None:
        raise Http404
    return found


def host(request: HttpRequest, slug: str) -> Viewer:
    """The host, playing or not, or any moderator."""
    found = viewer(request, slug)
    if not (found.hosts or found.moderates):
        raise Http404
    return found


def moderator(request: HttpRequest, slug: str) -> Viewer:
    found = started(request, slug)
    if not found.moderates:
        raise Http404
    return found


def any_moderator(request: HttpRequest, slug: str) -> Viewer:
    """A moderator, before the start too."""
    found = viewer(request, slug)
    if not found.moderates:
        raise Http404
    return found


def insider(request: HttpRequest, slug: str) -> Viewer:
    """A moderator; or anyone who may see the game, once it is over."""
    found = started(request, slug)
    if not (found.moderates or found.game.is_over):
        raise Http404
    return found


def borrow(found: Viewer, who: str) -> Viewer:
    """A moderator's read-only look at the game as one seat, or as a spectator."""
    if not found.moderates or found.game.phase is None:
        raise Http404
    held = None if who == SPECTATOR else seat(found, who)
    return replace(found, user=None, seat=held, moderates=False, borrowed=True)


def reader(request: HttpRequest, slug: str, *, started: bool = True) -> Viewer:
    """The viewer; or, with `?as=`, the seat whose eyes a moderator has borrowed."""
    found = viewer(request, slug)
    if started and found.game.phase is None:
        raise Http404
    return borrow(found, request.GET["as"]) if "as" in request.GET else found


def administered(request: HttpRequest, slug: str) -> Viewer:
    """Any game, for an administrator who means to take it over. It shows them no secret."""
    user, game = signed_in(request), _find(slug=slug)
    if user is None or not user.is_staff or game.visibility == Game.Visibility.PRIVATE:
        raise Http404
    return identify(game, user)


def seat(found: Viewer, key: str | int) -> Seat:
    if str(key) not in found.game.roster:
        raise Http404
    return found.game.roster[str(key)]


def channel(found: Viewer, handle: str) -> Channel:
    for each in found.channels:
        if each.handle == handle:
            return each
    raise Http404


def graveyard(found: Viewer) -> Channel | None:
    return next((each for each in found.channels if each.key == engine.GRAVEYARD), None)


def posts(found: Viewer, where: Channel) -> QuerySet[Post]:
    return Post.objects.filter(game=found.game, channel=where.key)


def post(found: Viewer, where: Channel, number: int) -> Post:
    """One post, whole. A hidden one is for the moderators only."""
    wanted = posts(found, where).filter(number=number).first()
    if wanted is None or (wanted.hidden and not found.moderates):
        raise Http404
    return wanted


def public_games() -> QuerySet[Game]:
    return Game.objects.filter(visibility=Game.Visibility.PUBLIC).select_related("phase")


def live_games() -> QuerySet[Game]:
    """For administrators. A member's own practice game is nobody else's business."""
    live = Game.objects.filter(status__in=Game.LIVE)
    return live.exclude(visibility=Game.Visibility.PRIVATE).select_related("phase")


def moderated_by(user: User) -> QuerySet[Game]:
    mine = Moderator.objects.filter(user=user, until=None).values("game")
    return Game.objects.filter(pk__in=mine).select_related("phase")


def games_of(user: User) -> QuerySet[Game]:
    """The games that a member plays in, has signed up for or moderates."""
    played = Tenure.objects.filter(user=user, until=None).values("seat__game")
    joined = Signup.objects.filter(user=user).order_by().values("game")
    moderated = Moderator.objects.filter(user=user, until=None).order_by().values("game")
    return Game.objects.filter(pk__in=played.union(joined, moderated)).select_related("phase")
