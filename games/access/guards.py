"""Fetch one thing for a request, or raise the same `Http404` as if it did not exist."""

from dataclasses import replace

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.crypto import constant_time_compare

from games import engine
from games.access.recognising import find, identify, recognise
from games.access.viewers import Channel, Viewer
from games.models import Game, Post, Seat
from mafia_site.accounts.models import User

INVITATION_COOKIE = "invitation"
SPECTATOR = "spectator"


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def viewer(request: HttpRequest, slug: str) -> Viewer:
    found = recognise(slug, signed_in(request))
    game = found.game
    if game.visibility == Game.Visibility.PUBLIC or found.seat or found.moderates or found.hosts:
        return found
    if game.visibility == Game.Visibility.INVITATION and (
        constant_time_compare(request.COOKIES.get(INVITATION_COOKIE, ""), game.invitation)
        or (found.user and game.signups.filter(user=found.user).exists())
        or (found.user and game.watchers.filter(user=found.user, until=None).exists())
    ):
        return found
    raise Http404


def invited_to(token: str) -> Game:
    """A link that was sent out still leads to its game after that is made public."""
    game = find(invitation=token)
    if game.visibility == Game.Visibility.PRIVATE:
        raise Http404
    return game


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


def practiser(request: HttpRequest, slug: str) -> Viewer:
    """The viewer, who must be the one human player of this practice game."""
    found = player(request, slug)
    if not found.hosts or found.game.pace != Game.Pace.PRACTICE:
        raise Http404
    return found


def host(request: HttpRequest, slug: str) -> Viewer:
    """The viewer, who must be the host (playing or not) or a moderator."""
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
    """Like `moderator`, but the game need not have started."""
    found = viewer(request, slug)
    if not found.moderates:
        raise Http404
    return found


def insider(request: HttpRequest, slug: str) -> Viewer:
    """A viewer who may see the secrets: see `Viewer.sees_all`."""
    found = started(request, slug)
    if not found.sees_all:
        raise Http404
    return found


def borrow(found: Viewer, who: str) -> Viewer:
    """A moderator's read-only look at the game as one seat, or as a spectator."""
    if not found.moderates or found.game.phase is None:
        raise Http404
    held = None if who == SPECTATOR else seat(found, who)
    return replace(found, user=None, seat=held, moderates=False, borrowed=True)


def reader(request: HttpRequest, slug: str, *, started: bool = True) -> Viewer:
    """The viewer; or, with `?as=`, the seat or spectator that a moderator views the game as."""
    found = viewer(request, slug)
    if started and found.game.phase is None:
        raise Http404
    return borrow(found, request.GET["as"]) if "as" in request.GET else found


def administered(request: HttpRequest, slug: str) -> Viewer:
    """Any game, for an administrator who means to take it over. It shows them no secret."""
    user, game = signed_in(request), find(slug=slug)
    if user is None or not user.is_staff or game.visibility == Game.Visibility.PRIVATE:
        raise Http404
    return identify(game, user)


def seat(found: Viewer, key: str | int) -> Seat:
    if str(key) not in found.game.roster:
        raise Http404
    return found.game.roster[str(key)]


def channel(found: Viewer, handle: str) -> Channel:
    if not handle:
        return found.thread
    for each in found.channels:
        if each.handle == handle:
            return each
    raise Http404


def graveyard(found: Viewer) -> Channel | None:
    return next((each for each in found.channels if each.key == engine.GRAVEYARD), None)


def posts(found: Viewer, where: Channel) -> QuerySet[Post]:
    return Post.objects.filter(game=found.game, channel=where.key)


def written_by(found: Viewer, among: QuerySet[Post], writer: Seat) -> QuerySet[Post]:
    """The posts that the viewer may know to be this seat's."""
    theirs = among.filter(seat=writer)
    return theirs if found.sees_every_name else theirs.exclude(nameless=True)


def post(found: Viewer, where: Channel, number: int) -> Post:
    """One post. Only moderators can fetch a hidden one."""
    wanted = posts(found, where).filter(number=number).first()
    if wanted is None or (wanted.hidden and not found.moderates):
        raise Http404
    return wanted
