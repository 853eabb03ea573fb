"""Write the log of moderators' acts, and refuse an act sent from a page that is out of date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import MODS, Game, LogLine, Seat
from games.selectors.moderating import log
from games.services import limits
from games.services.locking import Declined, LockedGame, locked_for


def write(
    locked: LockedGame, kind: LogLine.Kind, text: str, reason: str = "", *, seat: Seat | None = None
) -> None:
    # Administrators are exempt, so that one can still end a game whose moderators hit the limit.
    if locked.user and not locked.user.is_staff:
        limits.LOG_LINES_A_DAY.require_room(locked.game.log.exclude(who=""))
    LogLine.objects.create(
        game=locked.game,
        number=locked.game.log.count() + 1,
        phase=locked.game.phase,
        kind=kind,
        who=locked.user.username if locked.user else "",
        seat=seat,
        text=text,
        reason=reason,
        at=locked.now,
    )
    locked.touch(MODS)


def require_current(locked: LockedGame, seen: str) -> None:
    if changes := log.changes_since(locked.viewer, seen):
        raise Declined(log.overtaken(changes))


def require_moderator(locked: LockedGame) -> None:
    if not locked.viewer.moderates:
        raise Declined(_("You no longer moderate this game."))


@contextmanager
def moderating(viewer: Viewer, seen: str | None = None) -> Iterator[LockedGame]:
    """Lock a running game for a moderator. `seen` is the `log.mark` that their page carried."""
    with locked_for(viewer) as locked:
        require_moderator(locked)
        locked.require_running()
        if seen is not None:
            require_current(locked, seen)
        yield locked


@contextmanager
def managing(viewer: Viewer, *, as_moderator: bool = True) -> Iterator[LockedGame]:
    """Like `moderating`, for a game that may still be taking sign-ups."""
    with locked_for(viewer) as locked:
        if as_moderator:
            require_moderator(locked)
        if locked.game.status not in Game.LIVE:
            raise Declined(_("This game is over."))
        yield locked
