"""Who a viewer is to a game. A request fetches a game, channel or post here and nowhere else.

Whatever a viewer may not have raises the same `Http404` as what does not exist.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from games import engine
from games.engine import Onlooker
from games.models import (
    ALL,
    MODS,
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
from mafia_site.accounts.models import User

INVITATION_COOKIE = "invitation"
SPECTATOR = "spectator"


@dataclass(frozen=True)
class Channel:
    key: str
    handle: str  # stands for the key in addresses, where the key would tell a role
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
    def channels(self) -> list[Channel]:
        game, running = self.game, not self.game.is_over
        found = [Channel(THREAD, "", _("Game thread"), can_post=self.user is not None)]
        for each in self.perspective.channels:
            can_post = running and (self.moderates or each.can_post)
            handle = channel_handle(game, each.key)
            name = each.name
            if (own := each.key.partition(":")[2]) and own != self.audience:
                name = f"{name}: {game.names[own]}"  # one for each (S4)
            found.append(Channel(each.key, handle, name, can_post, each.members))
        if self.moderates:
            found += [_line(game, seat, seat.name) for seat in game.roster.values()]
        elif self.seat and game.moderators.exists():
            found.append(_line(game, self.seat, _("Moderators")))
        return found


def _line(game: Game, seat: Seat, name: str) -> Channel:
    key = line_of(seat.key)
    return Channel(key, channel_handle(game, key), name, can_post=True, members=(seat.key,))


def channel_handle(game: Game, key: str) -> str:
    if key == THREAD:
        return ""
    return salted_hmac("channel", f"{game.slug}/{key}", algorithm="sha256").hexdigest()[:12]


def identify(game: Game, user: User | None) -> Viewer:
    """Who this account is to this game. Being site staff counts for nothing."""
    if user is None:
        return Viewer(game, None)
    held = Tenure.objects.filter(seat__game=game, user=user, until=None)
    if number := held.values_list("seat__number", flat=True).first():
        return Viewer(game, user, seat=game.roster[str(number)])
    return Viewer(game, user, moderates=game.moderators.filter(user=user, until=None).exists())


def _find(**where: str) -> Game:
    if any("\0" in value for value in where.values()):
        raise Http404
    game = Game.objects.select_related("phase").filter(**where).first()
    if game is None:
        raise Http404
    return game


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def viewer(request: HttpRequest, slug: str) -> Viewer:
    game = _find(slug=slug)
    found = identify(game, signed_in(request))
    if game.visibility == Game.Visibility.PUBLIC or found.seat or found.moderates or found.hosts:
        return found
    if game.visibility == Game.Visibility.INVITATION and (
        constant_time_compare(request.COOKIES.get(INVITATION_COOKIE, ""), game.invitation)
        or (found.user and game.signups.filter(user=found.user).exists())
    ):
        return found
    raise Http404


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
    live = Game.objects.filter(status__in=[Game.Status.SIGNUP, Game.Status.RUNNING])
    return live.exclude(visibility=Game.Visibility.PRIVATE).select_related("phase")


def moderated_by(user: User) -> QuerySet[Game]:
    mine = Moderator.objects.filter(user=user, until=None).values("game")
    return Game.objects.filter(pk__in=mine).select_related("phase")


def games_of(user: User) -> QuerySet[Game]:
    """The games that a member plays in, has signed up for or moderates."""
    return Game.objects.filter(
        Q(pk__in=Tenure.objects.filter(user=user, until=None).values("seat__game"))
        | Q(pk__in=Signup.objects.filter(user=user).values("game"))
        | Q(pk__in=Moderator.objects.filter(user=user, until=None).values("game"))
    ).select_related("phase")
