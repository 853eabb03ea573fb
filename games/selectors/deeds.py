"""What came of each order and ballot of a closed phase, read from its stored events."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games import engine
from games.models import Event
from games.narration.explanations import verdict

Outcome = Literal["worked", "failed", "redirected", "outvoted"]


@dataclass(frozen=True)
class Deed:
    """An order, or an ability that was used unasked."""

    order: engine.Order
    asked: bool
    left: list[str]  # whom it was meant for, and was turned away from
    reached: dict[str, bool]  # whom it ended on, and whether it worked on them
    reasons: list[str]
    is_routine: bool  # a result that comes by itself, which nobody chose


@dataclass(frozen=True)
class Wagon:
    option: str
    voters: list[str]
    taken: list[str]  # those whose ballot for it was changed to another
    votes: int
    outcome: Outcome


def _what(event: Event) -> str:
    return str(event.data.get("what", event.kind))


def deeds(
    setup: engine.Setup, orders: Sequence[engine.Order], events: Sequence[Event]
) -> list[Deed]:
    """`events` are the moderators', which explain every step."""
    given: dict[tuple[str, str], list[engine.Order]] = defaultdict(list)
    for order in orders:
        given[order.actor, order.ability].append(order)
    steps: dict[tuple[str, str], list[Event]] = {key: [] for key in given}
    for event in events:
        if event.data.get("actor") and event.data.get("ability") in setup.abilities:
            steps.setdefault((event.data["actor"], event.data["ability"]), []).append(event)

    found = []
    for (actor, key), own in steps.items():
        ability = setup.abilities[key]
        asked = given.get((actor, key), [])
        about = [*own, *_told_of_others(actor, ability, asked, own, events)]
        # An instant ability can be used more than once in a phase, on one target after another.
        for order in asked or [engine.Order(actor, actor, key)]:
            elsewhere = {seat for each in asked for seat in each.targets} - set(order.targets)
            mine = [event for event in about if event.data.get("target") not in elsewhere]
            found.append(_deed(order, ability, mine, asked=bool(asked)))
    return sorted(found, key=lambda deed: int(deed.order.actor))


def _told_of_others(
    actor: str,
    ability: engine.Ability,
    asked: list[engine.Order],
    own: list[Event],
    events: Sequence[Event],
) -> list[Event]:
    """Steps that undo this order, though they are told of another order or of none."""
    done = {_what(event) for event in own}
    targets = {seat for order in asked for seat in order.targets}
    for event in own:
        targets.add(event.data.get("other" if _what(event) == "stood-in" else "target", ""))

    def undoes(event: Event) -> bool:
        what, data = _what(event), event.data
        if what == "clash":
            return data["other"] == actor and bool(done & {"redirects", "swaps"})
        if what == "ballots-disagree":
            return "ballot-set" in done and data["target"] in targets
        return what == "spared" and ability.kills and data["target"] in targets

    return [event for event in events if event not in own and undoes(event)]


def _aimed(order: engine.Order, ability: engine.Ability) -> list[str]:
    aims = [t.aimed for t in ability.picks for _ in range(t.count)]
    return [seat for seat, aimed in zip(order.targets, aims, strict=False) if aimed]


def _is_lost_roll(event: Event) -> bool:
    data = event.data
    if event.kind != "roll" or data["trait"] or data["among"] is not None:
        return False
    return data["outcome"] != 0 and not data["purpose"].startswith("backfire")


def _deed(
    order: engine.Order, ability: engine.Ability, events: list[Event], *, asked: bool
) -> Deed:
    targets, left = _aimed(order, ability), []
    hit: set[str] = set()
    missed: set[str] = set()
    for event in events:
        what, data = _what(event), event.data
        named = data["targets"] if "targets" in data else [data.get("target")]
        if what in ("moved", "stood-in"):
            was, now = (data["was"], *named) if what == "moved" else (*named, data["other"])
            if was in targets:
                targets.remove(was)
            targets.append(now)
            left.append(was)
        elif (
            verdict(what) == "missed"
            or _is_lost_roll(event)
            or "failure" in data.get("answers", ())
        ):
            missed.update(named or [order.actor])
            if what == "ballots-disagree":
                hit.difference_update(named)
        elif verdict(what) == ("killed" if ability.kills else "worked"):
            hit.update([*named, data["other"]] if what == "swaps" else named or [order.actor])

    # Abilities that reach everyone of a kind, and answers, name their targets only as they land.
    unnamed = sorted((hit | missed) - {order.actor, *order.targets, *left}, key=int)
    is_own_victim = ability.kills and order.actor in hit
    targets += [*unnamed, order.actor] if is_own_victim else unnamed
    cancelled = any(verdict(_what(event)) == "cancelled" for event in events)

    def worked(seat: str) -> bool:
        if cancelled or ability.kills or seat in hit:
            return not cancelled and seat in hit
        return not missed or (order.actor in hit and seat not in missed)

    reached = {seat: worked(seat) for seat in targets or [order.actor]}
    is_routine = not asked and all(_what(event) == "result" for event in events)
    return Deed(order, asked, left, reached, [event.text for event in events], is_routine)


def wagons(cast: dict[str, str], events: Sequence[Event]) -> list[Wagon]:
    """`cast` is each ballot before any tampering. Most votes first."""
    count = next((event.data for event in events if _what(event) == "counted"), None)
    if count is None:
        return []
    final = dict(cast)
    for event in events:
        if _what(event) == "ballot-set":
            final[event.data["target"]] = event.data["option"]
    for event in events:
        if _what(event) == "ballots-disagree":
            final[event.data["target"]] = cast.get(event.data["target"], engine.ABSTAIN)
    executed = {e.data["target"] for e in events if _what(e) == "killed" and not e.data["actor"]}
    totals = dict(count["totals"])

    def outcome(option: str) -> Outcome:
        if option != count["option"]:
            return "outvoted"
        return "worked" if option in executed or option == engine.NO_ELIMINATION else "failed"

    return [
        Wagon(
            option,
            sorted((voter for voter in final if final[voter] == option), key=int),
            [voter for voter in cast if cast[voter] == option != final[voter]],
            totals.get(option, 0),
            outcome(option),
        )
        for option in dict.fromkeys([*totals, *final.values(), *cast.values()])
        if option != engine.ABSTAIN
    ]
