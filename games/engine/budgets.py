"""Limits on how many orders a seat or a team may have (C4)."""

from collections.abc import Iterable

from games.engine.ability import Ability
from games.engine.moves import Order
from games.engine.refusal import Refusal
from games.engine.setup import Budget
from games.engine.state import Seat, State


def covers(budget: Budget, actor: Seat, ability: Ability) -> bool:
    return budget.of.matches(ability.tags) and budget.who.matches(actor.tags)


def replaced(state: State, actor: Seat, key: str) -> list[Order]:
    """The standing orders that a new one for this ability would take the place of (C1)."""
    own = [order for order, _ in state.orders if order.actor == actor.id]
    if not own:
        return own
    singles = [
        budget
        for budget in state.setup.budgets.values()
        if budget.per == "seat" and budget.max == 1 and covers(budget, actor, actor.abilities[key])
    ]
    return [
        order
        for order in own
        if order.ability == key
        or any(covers(budget, actor, actor.abilities[order.ability]) for budget in singles)
    ]


def used(state: State, budget: Budget, actor: Seat, leaving_out: Iterable[Order] = ()) -> int:
    """How much of this actor's, or their team's, budget is taken."""

    def counts(seat: Seat, key: str) -> bool:
        shared = budget.per == "team" and seat.casting.team == actor.casting.team
        ability = seat.abilities.get(key)
        return (shared or seat.id == actor.id) and bool(ability and covers(budget, seat, ability))

    total = sum(
        order not in leaving_out and counts(state.seats[order.actor], order.ability)
        for order, _ in state.orders
    )
    if budget.span == "turn" or state.setup.kits.has_instants:
        since = state.tick - (state.tick % 2 if budget.span == "turn" else 0)
        for seat in state.seats.values() if budget.per == "team" else (actor,):
            for key, tick in seat.last_used.items():
                total += tick >= since and counts(seat, key)
    return total


def over_budget(state: State, actor: Seat, key: str, gone: list[Order]) -> Refusal | None:
    for budget in state.setup.budgets.values():
        if covers(budget, actor, actor.abilities[key]) and (
            used(state, budget, actor, gone) >= budget.max
        ):
            code = "team-limit" if budget.per == "team" else f"{budget.span}-limit"
            return Refusal(code, {"ability": key, "seat": actor.id, "count": budget.max})
    return None
