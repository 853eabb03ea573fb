"""A moderator's rulings on the game itself."""

from django.utils.translation import gettext as _

from games import engine
from games.access import Viewer
from games.models import Entry, LogLine, QueueItem
from games.selectors.moderating import rulings
from games.services import saving
from games.services.locking import Declined, LockedGame
from games.services.moderating import log, queue


def rule(
    viewer: Viewer, ruling: engine.Ruling, reason: str, *, seen: str, may_decide: bool = False
) -> None:
    """Apply a moderator's ruling. One that would end the game needs `may_decide` (C18)."""
    with log.moderating(viewer, seen) as locked:
        apply(locked, ruling, reason, may_decide=may_decide)


def apply(
    locked: LockedGame, ruling: engine.Ruling, reason: str, *, may_decide: bool = False
) -> None:
    game = locked.game
    try:
        rulings.require_allowed(game, ruling)
        step = engine.apply_ruling(game.state, ruling, game.dice)
        ending = rulings.decides(game, ruling)
    except engine.Refused as refused:
        raise Declined(locked.narrator.refusal(refused.refusal)) from None
    if ending and not may_decide:
        raise Declined(
            _("This would end the game, so it needs your confirmation. %(ending)s")
            % {"ending": locked.narrator.ending(ending)}
        )
    seat = game.roster.get(getattr(ruling, "seat", ""))
    log.write(locked, LogLine.Kind.RULING, locked.narrator.ruling(ruling), reason, seat=seat)
    saving.commit(locked, Entry.Kind.RULING, ruling, step)
    if seat and isinstance(ruling, engine.Modkill):
        queue.settle(locked, seat=seat, kind__in=[QueueItem.Kind.DUE, QueueItem.Kind.REPLACEMENT])
