"""Play a game again from its secret and its record. It holds every secret: no page gets it."""

from dataclasses import dataclass, replace

from games import engine, serialising
from games.models import Entry, Game
from games.selectors import casts


@dataclass(frozen=True)
class Turn:
    """One entry of the record, played again."""

    phase_id: int
    is_close: bool
    before: engine.State
    step: engine.Step
    void: bool = False  # an undo took it back


@dataclass(frozen=True)
class Replay:
    deal: engine.Step
    turns: list[Turn]
    state: engine.State
    stuck_in: int | None = None  # the phase of the first entry that the rules would not take


class BrokenRecordError(Exception):
    """The record holds something that could not have happened in a game with this secret."""


def rebuild(game: Game) -> engine.State:
    """The state that the record leads to, which is `game.state` unless something is amiss."""
    played = replay(game)
    if played.stuck_in is not None:
        raise BrokenRecordError(f"The rules refuse an entry in the record of {game.slug}.")
    return played.state


def replay(game: Game) -> Replay:
    deal = casts.deal(game)
    state, dice = deal.state, game.dice
    turns: list[Turn] = []
    for phase_id, kind, act in game.entries.values_list("phase_id", "kind", "act"):
        if kind == Entry.Kind.UNDO:
            closes = [n for n, turn in enumerate(turns) if turn.is_close and not turn.void]
            if not closes:
                return Replay(deal, turns, state, phase_id)
            state = turns[closes[-1]].before
            turns[closes[-1] :] = [replace(turn, void=True) for turn in turns[closes[-1] :]]
            continue
        try:
            step = _play(state, act and serialising.load_act(act), dice)
        except (engine.Refused, KeyError, TypeError):  # the last two: not even a move
            return Replay(deal, turns, state, phase_id)
        turns.append(Turn(phase_id, kind == Entry.Kind.CLOSE, state, step))
        state = step.state
    return Replay(deal, turns, state)


def _play(
    state: engine.State, act: engine.Move | engine.Ruling | None, dice: engine.Dice
) -> engine.Step:
    if act is None:
        return engine.resolve(state, dice)
    if isinstance(act, engine.Move):
        return engine.submit(state, act, dice)
    return engine.apply_ruling(state, act, dice)
