"""Applying a moderator's ruling."""

from dataclasses import replace
from typing import assert_never

from games.engine.close.consequences import carry_on, end
from games.engine.close.reactions import conclude
from games.engine.close.resolution import Resolution
from games.engine.dice import Dice
from games.engine.goals import victory
from games.engine.knowledge.identities import as_data, believed
from games.engine.knowledge.silent_changes import with_refresh
from games.engine.orders import giving
from games.engine.setup.casting import Casting, SeatId
from games.engine.state import rulings
from games.engine.state.refusal import refuse
from games.engine.state.snapshot import Seat, State, Step
from games.engine.state.views import Ending


def apply_ruling(state: State, ruling: rulings.Ruling, dice: Dice) -> Step:
    """Apply a ruling and check for victory (C7), or raise `Refused`."""
    if state.ending:
        raise refuse("ended")
    res = Resolution(state, dice)
    match ruling:
        case rulings.EnterOrder(order):
            return giving.give(state, order, dice, by_moderator=True)
        case rulings.CancelOrder(actor, ability):
            return giving.cancel(state, actor, ability)
        case rulings.End(winners):
            if not set(winners) <= state.setup.teams.keys():
                raise refuse("no-such-team")
            ending = victory.conclude(state, victory.members_of(state, winners))
            teams = tuple(t for t in state.setup.teams if t in winners or t in ending.teams)
            return _end(res, replace(ending, teams=teams) if winners else Ending((), ()))
        case rulings.Abandon():
            return _end(res, Ending((), (), abandoned=True))
        case rulings.DecideVote(decided):
            return _decide(state, dice, decided=decided)
        case rulings.Modkill(key) if state.phase.kind == "night":
            _set_fate(res, _living(state, key), "modkilled")
        case rulings.Kill(key) | rulings.Modkill(key):
            is_modkill = isinstance(ruling, rulings.Modkill)
            res.doom(_living(state, key).id, "modkill" if is_modkill else "ruling")
            res.count_deaths()
        case rulings.Revive(key):
            if _seat(state, key).alive:
                raise refuse("already-alive", seat=key)
            res.revive(key)
        case rulings.SetFate(key, fate):
            _set_fate(res, _living(state, key) if fate == "modkilled" else _seat(state, key), fate)
        case rulings.Recast(key, casting):
            _recast(res, _seat(state, key), casting)
        case rulings.AddEffect(key, trait):
            if trait not in state.setup.traits:
                raise refuse("no-such-trait")
            res.explain("added", target=_seat(state, key).id, trait=trait)
            res.grant(key, trait)
        case rulings.ClearEffect(key, trait):
            _clear(res, _seat(state, key), trait)
        case rulings.Tell(key, text):
            if not text.strip():
                raise refuse("nothing-to-tell")
            res.tell("told", state.audience(_seat(state, key).id), seat=key, text=text)
        case _:
            assert_never(ruling)
    res.news = dict.fromkeys(res.news, True)  # nothing reacts to a ruling itself (K7)
    conclude(res, "settled")
    return with_refresh(state, carry_on(res))


def _decide(state: State, dice: Dice, *, decided: bool) -> Step:
    if state.phase.kind != "day":
        raise refuse("night-ballot")
    if decided:
        return Step(state._replace(electorate=state.electorate or tuple(state.living)))
    return carry_on(Resolution(state._replace(electorate=()), dice))._replace(closes=False)


def _end(res: Resolution, ending: Ending) -> Step:
    return Step(end(res, res.state, ending), tuple(res.events))


def _seat(state: State, key: SeatId) -> Seat:
    if key not in state.seats:
        raise refuse("no-such-seat")
    return state.seats[key]


def _living(state: State, key: SeatId) -> Seat:
    if not _seat(state, key).alive:
        raise refuse("dead-target", seat=key)
    return state.seats[key]


def _set_fate(res: Resolution, seat: Seat, fate: rulings.Fate | None) -> None:
    fates = {key: old for key, old in res.state.fates.items() if key != seat.id}
    if fate:
        fates[seat.id] = fate
    res.state = res.state._replace(fates={key: fates[key] for key in res.seats if key in fates})
    res.explain(f"fate-{fate or 'cleared'}", target=seat.id)


def _recast(res: Resolution, seat: Seat, casting: Casting) -> None:
    setup = res.state.setup
    if casting.team not in setup.teams:
        raise refuse("no-such-team")
    if casting.role not in setup.roles or any(k not in setup.overlays for k in casting.overlays):
        raise refuse("no-such-role")
    if casting == seat.casting:
        return
    res.recast(seat.id, casting)
    if (known := believed(setup, casting)) != believed(setup, seat.casting):
        res.tell("recast", res.state.audience(seat.id), seat=seat.id, **as_data(known))


def _clear(res: Resolution, seat: Seat, trait: str) -> None:
    traits = [held for held in seat.every_trait if held.trait == trait]
    if not traits:
        raise refuse("not-held", seat=seat.id)
    res.explain("removed", target=seat.id, trait=trait)
    for held in traits:
        res.take(seat.id, held)
