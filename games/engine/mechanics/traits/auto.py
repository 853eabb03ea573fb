"""A trait that uses an ability unasked."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.close.acts import Act
from games.engine.close.resolution import Resolution
from games.engine.setup.card_writer import EFFECT, CardWriter
from games.engine.setup.mechanic import Fault, Trait
from games.engine.setup.names import AbilityId
from games.engine.setup.ruleset import Setup
from games.engine.setup.wording import Label, Wording, rare
from games.engine.setup.wording import gettext_noop as _
from games.engine.state.moves import Order
from games.engine.state.snapshot import Seat, State

IDLE = "idle"  # in a seat's memory: nights running begun alive and ended without an order
# Each copy acts. Without a limit, an ability that gives its own trait would double every night.
MOST_USES = 30


@dataclass(frozen=True, kw_only=True)
class Auto(Trait):
    kind = "auto"
    wording = Wording(
        _("Automatic ability"),
        _("Its holder uses an ability without an order."),
        keys={
            "ability": Label(_("Ability")),
            "idle": rare(_("Only after this many nights without an order"), _("0 for always.")),
        },
        steps={
            "forced": _("%(actor)s has gone too long without an order, and uses %(ability)s."),
        },
        notices={
            "forced": _("You went too long without an order, so %(ability)s was used for you.")
        },
    )

    ability: AbilityId
    idle: int = 0  # only on this many nights running without an order (M5); 0 for always

    def describe(self, card: CardWriter) -> None:
        at_night = card.setup.abilities[self.ability].phase == "night"
        if not self.idle and at_night:
            sentence = _("%(ability)s is used each night, with no need for an order.")
        elif not self.idle:
            sentence = _("%(ability)s is used each day, with no need for an order.")
        elif at_night:
            sentence = card.ngettext(
                "On any night without an order, %(ability)s is used automatically.",
                "If %(count)d nights running pass without an order, %(ability)s is used "
                "automatically on the last of them.",
                self.idle,
            )
        else:
            sentence = card.ngettext(
                "On any day without an order, %(ability)s is used automatically.",
                "If %(count)d days running pass without an order, %(ability)s is used "
                "automatically on the last of them.",
                self.idle,
            )
        name = card.explain_ability(self.ability, "automatic", is_yours=card.is_yours)
        card.say(EFFECT, sentence, ability=name, count=self.idle)

    def faults(self, setup: Setup) -> Iterator[Fault]:
        if setup.abilities[self.ability].picks:
            yield Fault(_("Nobody would be there to pick its targets."), "ability")

    def forces(self, state: State, holder: Seat) -> str | None:
        is_idle = 0 < self.idle <= int(holder.memory.get(IDLE, 0)) + 1
        return self.ability if is_idle and self._is_due(state) else None

    @classmethod
    def before_close(cls, res: Resolution) -> None:
        state, busy = res.state, {act.actor for act in res.acts}
        for seat in res.with_traits():
            rules = [rule for _held, rule in seat.holding(cls) if rule._is_due(state)]
            uses: Counter[str] = Counter()
            for rule in rules if seat.alive else ():
                if not rule.idle and uses[rule.ability] < MOST_USES:
                    uses[rule.ability] += 1
                    _use(res, seat, rule.ability, is_use=False)
            if not any(rule.idle for rule in rules):
                continue
            idle = int(seat.memory.get(IDLE, 0)) + 1 if seat.alive and seat.id not in busy else 0
            forced = (rule.forces(state, seat) for rule in rules)
            if idle and (ability := next(filter(None, forced), None)):
                res.explain("forced", _use(res, seat, ability, is_use=True).blow)
                res.tell("forced", state.audience(seat.id), seat=seat.id, ability=ability)
                idle = 0
            res.remember(seat.id, IDLE, idle)

    def _is_due(self, state: State) -> bool:
        return state.setup.abilities[self.ability].phase == state.phase.kind


def _use(res: Resolution, seat: Seat, key: str, *, is_use: bool) -> Act:
    ability = seat.abilities.get(key) or res.state.setup.kits.abilities[key]
    res.acts.append(act := res.act_of(Order(seat.id, seat.id, key), ability, is_use=is_use))
    return act
