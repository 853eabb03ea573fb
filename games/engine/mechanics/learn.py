"""An effect that gives a result."""

from dataclasses import dataclass
from typing import Any, Literal

from games.engine.ability import Effect
from games.engine.casting import SeatId
from games.engine.knowledge import acquaint
from games.engine.mechanics.appear import read
from games.engine.moves import ABSTAIN
from games.engine.names import ReadingId
from games.engine.resolution import Act, Resolution
from games.engine.tally import as_cast, rank

Fact = Literal["team", "role", "overlay", "visited", "visitors", "killer", "converts", "ballots"]


@dataclass(frozen=True, kw_only=True)
class Learn(Effect):
    kind = "learn"
    stage = "information"

    reading: ReadingId = ""
    facts: tuple[Fact, ...] = ()
    reverse: bool = False  # the target learns who the actor is, and their team, role or overlay

    def apply(self, res: Resolution, act: Act) -> None:
        # Information comes last, so even the ability's own filter sees tonight's conversions.
        unfit = [k for k in act.aimed if not act.ability.only.admits(res.seats[k], act.team)]
        if unfit:
            res.explain("unfit", act.blow, target=unfit[0])
        subjects = [] if unfit else self.subjects(res, act)
        if (act.aimed and not subjects) or not res.happens(
            self.chance, self.kind, act.blow, act.actor
        ):
            act.failed = True
        elif self.reverse:
            for seat in subjects:
                res.explain("introduced", act.blow, target=seat)
                acquaint(res, seat, {act.actor: self.facts}, kind="introduced")
        else:
            answers: dict[str, list[str]] = {f: _find(res, act, f, subjects) for f in self.facts}
            if self.reading:
                read_off = (read(res.state.setup, res.seats[s], self.reading) for s in subjects)
                answers["reading"] = [answer for answer in read_off if answer]
            report(res, act, answers)


def report(res: Resolution, act: Act, answers: dict[str, list[str]]) -> None:
    """To the actor and the giver, naming the targets as submitted (C6)."""
    order = act.order
    data: dict[str, Any] = {"actor": act.actor, "ability": order.ability, "answers": answers}
    res.explain("result", **data, targets=act.aimed)
    audience = res.state.audience(act.actor, order.giver)
    res.tell("result", audience, **data, targets=list(order.targets))


def _find(res: Resolution, act: Act, fact: Fact, subjects: list[SeatId]) -> list[str]:
    castings = [res.seats[key].casting for key in subjects]
    if fact == "team":
        return [casting.team for casting in castings]
    if fact == "role":
        return [casting.role for casting in castings]
    if fact == "overlay":
        return [overlay for casting in castings for overlay in casting.overlays]
    if fact == "ballots":
        cast = as_cast(res.state)
        return sorted((cast.get(key, ABSTAIN) for key in subjects), key=rank(res.state))
    if fact == "converts":
        return res.in_seat_order(res.converts)
    if fact == "killer":
        return res.in_seat_order([k for key in subjects for k in res.killers.get(key, ())])
    visits = [
        (other.actor, target)
        for other in res.acts
        if other.is_use and not other.blocked and not other.ability.unseen
        for target in other.aimed
    ]
    if fact == "visited":
        return res.in_seat_order([host for guest, host in visits if guest in subjects])
    return res.in_seat_order([g for g, host in visits if host in subjects and g != act.actor])
