"""Add a game that has just ended to its setup's win rates. An end is never undone."""

from collections import Counter
from collections.abc import Sequence

from games.models import Game, WinTally
from games.simulation import DRAW


def add(game: Game, winners: Sequence[str]) -> None:
    is_public = game.visibility == Game.Visibility.PUBLIC and game.pace != Game.Pace.PRACTICE
    if game.status != Game.Status.ENDED or not is_public or "records" not in game.options:
        return
    added = set(game.switches) - set(game.definition.casts[game.cast_plan].switches)
    tally, _is_new = WinTally.objects.select_for_update().get_or_create(
        setup_key=game.setup_key,
        frozen_setup_id=game.frozen_setup_id,
        cast_plan=game.cast_plan,
        players=len(game.roster),
        is_standard=not (game.has_bots or added or game.edited_cast is not None),
    )
    tally.games += 1
    tally.wins = Counter(tally.wins) + Counter(winners or [DRAW])
    tally.save()
