"""Ending a phase early (S1). Who is ready is a secret (C20)."""

from games.access import Viewer
from games.models import Game


def ends_early(game: Game) -> bool:
    if game.pace == Game.Pace.SETUP:
        return game.setup.table.ends_when_ready
    return game.pace == Game.Pace.PRACTICE


def may_mark(viewer: Viewer) -> bool:
    own = viewer.perspective.own
    if own is None or viewer.game.is_over or viewer.phase.is_pregame or not ends_early(viewer.game):
        return False
    return own.alive or viewer.game.pace == Game.Pace.PRACTICE


def is_ready(viewer: Viewer) -> bool:
    return viewer.phase.ready_marks.filter(seat=viewer.seat).exists()


def all_ready(game: Game) -> bool:
    assert game.phase is not None
    if not ends_early(game):
        return False
    awaited = {game.roster[key].pk for key in game.state.living}
    if game.pace == Game.Pace.PRACTICE:  # its one player sets the pace, even when dead
        awaited |= {seat.pk for seat in game.roster.values() if not seat.is_bot}
    return awaited <= set(game.phase.ready_marks.values_list("seat", flat=True))
