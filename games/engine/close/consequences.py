"""What follows any change to the seats: announcements, lapsed orders and the check for victory."""

from games.engine.close.reactions import conclude
from games.engine.close.resolution import Resolution
from games.engine.goals import victory
from games.engine.knowledge import membership
from games.engine.knowledge.identities import as_data, flip, introduce, publish
from games.engine.orders.commanding import commanders
from games.engine.orders.targeting import choices, lacks_targets
from games.engine.polls.counting import ends_the_day
from games.engine.state.events import EVERYONE, Death
from games.engine.state.moves import Order
from games.engine.state.snapshot import State, Step
from games.engine.state.views import Ending


def finish(res: Resolution) -> State:
    """Announce who died and who returned, in seat order (C20), and check for victory."""
    before = res.state
    is_day = before.phase.kind == "day"
    hows = {death.seat: _how(res, death) for death in res.deaths_in_seat_order()}
    if res.closing and ("vote" if is_day else "night") not in hows.values():
        res.tell("nobody-eliminated" if is_day else "nobody-died", EVERYONE)
    for key, how in hows.items():
        res.tell("died", EVERYONE, seat=key, how=how, **as_data(publish(res, key, flip(res, key))))
    for key, shown in sorted({*res.showings}, key=lambda s: (res.seats[s[0]].place, repr(s[1]))):
        if res.seats[key].alive or not before.seats[key].alive:
            res.tell("revealed", EVERYONE, seat=key, **as_data(publish(res, key, shown)))
    for key in res.in_seat_order(res.revived) if res.revived else ():
        res.tell("revived", EVERYONE, seat=key)
    state = res.now()
    if res.deaths or res.converts or res.revived:
        state = state._replace(stirred=True)
    if _may_meet_anew(res):
        introduce(res, before.seats)
        state = state._replace(channels=membership.opened(state))
    if res.champions:
        return end(res, state, victory.conclude(state, res.champions))
    ending = victory.check(state, closing=res.closing)
    return end(res, state, ending) if ending else state


def end(res: Resolution, state: State, ending: Ending) -> State:
    if ending.teams and "game-ends" in state.setup.kits.awaited:
        res.winners = ending.seats
        conclude(res, "game-ends")
        state = state.with_seats(res.seats)
        ending = victory.with_awards(state, ending)
    data = {"teams": list(ending.teams), "seats": list(ending.seats)}
    res.tell("ended", EVERYONE, **data, abandoned=ending.abandoned)
    return state._replace(ending=ending, orders=(), ballots={}, posted={}, fates={})


def carry_on(res: Resolution) -> Step:
    """Finish a mid-phase change, dropping the orders and ballots that it voids."""
    state = finish(res)
    if not state.ending:
        state = _drop_orders(res, state)
        state = state if state.electorate else _drop_ballots(res, state)
        changed = {*res.deaths, *res.revived}
        state = state._replace(fates={k: f for k, f in state.fates.items() if k not in changed})
    return Step(state, tuple(res.events), res.deaths_in_seat_order(), ends_the_day(state))


def still_holds(state: State, order: Order) -> bool:
    """Whether a standing order is still valid.

    Orders by and on a seat that has left lapse (C18).
    """
    seats = state.seats
    actor = seats[order.actor]
    ability = actor.abilities.get(order.ability)
    if ability is None or actor.alive == ability.by_dead:
        return False
    if order.giver != order.actor and order.giver not in commanders(state, actor):
        return False
    if ability.choice and order.choice not in choices(state, actor, order.ability):
        return False
    wanted = [not target.dead for target in ability.picks for _ in range(target.count)]
    if any(seats[k].alive != alive for k, alive in zip(order.targets, wanted, strict=False)):
        return False
    return not lacks_targets(state, actor, ability)


def _how(res: Resolution, death: Death) -> str:
    if res.closing and res.state.phase.kind == "night":
        return "night"
    return "sudden" if death.cause == "ability" else death.cause


def _may_meet_anew(res: Resolution) -> bool:
    by_death = res.deaths and res.state.setup.kits.death_introduces
    return bool(res.has_new_tags or by_death or res.guests != res.state.guests)


def _drop_orders(res: Resolution, state: State) -> State:
    kept = []
    for standing in state.orders:
        order = standing.order
        if still_holds(state, order):
            kept.append(standing)
        else:
            audience = state.audience(order.actor, order.giver)
            res.tell("lapsed", audience, actor=order.actor, ability=order.ability)
    return state._replace(orders=tuple(kept))


def _drop_ballots(res: Resolution, state: State) -> State:
    """Votes by and on the dead are visibly cleared (C9), and so are those of the silenced."""
    seats = state.seats

    def is_void(voter: str, option: str) -> bool:
        if not seats[voter].alive or seats[voter].is_forbidden("ballot"):
            return True
        return option in seats and not seats[option].alive

    cleared = [key for key in seats if key in state.posted and is_void(key, state.posted[key])]
    if cleared:
        res.tell("cleared", EVERYONE, seats=cleared)
    ballots = {}
    for key in seats:
        if ballot := state.ballots.get(key):
            if not is_void(key, ballot.option):
                ballots[key] = ballot
            elif key not in cleared and seats[key].alive:
                res.tell("ballot-cleared", state.audience(key), seat=key)
    posted = {key: option for key, option in state.posted.items() if key not in cleared}
    return state._replace(ballots=ballots, posted=posted)
