"""How far a pregame has come. Everyone sees the number; only moderators see the names."""

from dataclasses import dataclass

from games.access import Viewer
from games.models import Game


@dataclass(frozen=True)
class Roll:
    given: int
    needed: int
    is_pregame: bool
    is_owed: bool  # by the viewer
    awaited: list[str]


def _awaited(game: Game) -> list[str]:
    return [game.names[key] for key in game.state.living if game.roster[key].must_confirm]


def given(game: Game) -> int:
    return len(game.roster) - len(_awaited(game))


def needed(game: Game) -> int:
    """Bots count as confirmed, but cannot end a pregame by themselves."""
    bots = sum(seat.is_bot for seat in game.roster.values())
    return min(max(game.confirmations or game.size, bots + 1), len(game.roster))


def is_owed(viewer: Viewer) -> bool:
    seat, game = viewer.seat, viewer.game
    return bool(seat and seat.must_confirm and not game.is_over and seat.key in game.state.living)


def roll(viewer: Viewer) -> Roll | None:
    game = viewer.game
    if viewer.phase.is_pregame and not game.is_over:
        awaited = _awaited(game) if viewer.sees_all else []
        return Roll(given(game), needed(game), True, is_owed(viewer), awaited)
    return Roll(0, 0, False, True, []) if is_owed(viewer) else None
