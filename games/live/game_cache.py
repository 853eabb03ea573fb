"""Cache selectors' results in this process until the game changes.

Each change gives a new random stamp (`Game.stamps`) to every audience that can see it. A cached
value is reused only while the stamps of its own audiences are unchanged. So a secret action
invalidates nobody else's values, and cannot be detected from how fast their pages load.

Who a viewer is to a game is never cached, nor is anything read under a game's lock.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol, Self, TypeVar

from games.models import ALL, TALK, Game
from games.models.record import counter_of
from mafia_site.accounts.models import User
from mafia_site.memory import SMALL, Memory


class Viewer(Protocol):
    """The part of `access.Viewer` that is needed here. Importing it would be circular."""

    @property
    def game(self) -> Game: ...
    @property
    def user(self) -> User | None: ...
    @property
    def audience(self) -> str: ...
    @property
    def borrowed(self) -> bool: ...
    @property
    def remembers(self) -> bool: ...
    def as_spectator(self) -> Self: ...


V = TypeVar("V", bound=Viewer)
P = ParamSpec("P")
T = TypeVar("T")
Selector = Callable[Concatenate[V, P], T]

# Values expire after a minute, because a member's new nickname or avatar changes no stamp.
VALUES = Memory(megabytes=16, seconds=60)


def version(stamps: Mapping[str, str], *audiences: str) -> list[str | None]:
    return [stamps.get(counter_of(each)) for each in audiences]


def size(value: object) -> int:
    """A value's rough size in bytes. A value that can be large has a `size` attribute."""
    return int(getattr(value, "size", 0)) + SMALL


def for_one(selector: Selector[V, P, T]) -> Selector[V, P, T]:
    """Cache a selector's result for each viewer.

    It must not depend on the time, or on posts and votes in the game thread, even the viewer's own.
    """
    return _for_one(selector, ALL)


def for_one_until_talk(selector: Selector[V, P, T]) -> Selector[V, P, T]:
    """Like `for_one`, for a result that a post or a vote in the game thread may change."""
    return _for_one(selector, ALL, TALK)


def _for_one(selector: Selector[V, P, T], *public: str) -> Selector[V, P, T]:
    @wraps(selector)
    def recalled(viewer: V, /, *args: P.args, **named: P.kwargs) -> T:
        if not viewer.remembers:
            return selector(viewer, *args, **named)
        game, audience, member = viewer.game, viewer.audience, viewer.user and viewer.user.pk
        return VALUES.recall(
            (selector, game.slug, audience, member, viewer.borrowed),
            (version(game.stamps, *public, audience), args, named),
            lambda: selector(viewer, *args, **named),
            size,
        )

    return recalled


def for_everyone(selector: Selector[V, P, T]) -> Selector[V, P, T]:
    """Cache one result for all of a game's viewers.

    The selector is always run as a signed-out spectator, so the result can hold no secret.
    """

    @wraps(selector)
    def recalled(viewer: V, /, *args: P.args, **named: P.kwargs) -> T:
        if not viewer.remembers:
            return selector(viewer.as_spectator(), *args, **named)
        return VALUES.recall(
            (selector, viewer.game.slug, args, *named.items()),
            version(viewer.game.stamps, ALL, TALK),
            lambda: selector(viewer.as_spectator(), *args, **named),
            size,
        )

    return recalled
