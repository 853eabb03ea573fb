"""An effect that gives traits: protecting, blocking, silencing and framing are all this."""

from dataclasses import dataclass

from games.engine.ability import Effect
from games.engine.casting import SeatId
from games.engine.names import TraitId
from games.engine.resolution import Act, Resolution


@dataclass(frozen=True, kw_only=True)
class Grant(Effect):
    kind = "grant"
    stage = "interference"

    traits: tuple[TraitId, ...]

    def affect(self, res: Resolution, act: Act, seat: SeatId) -> None:
        for trait in self.traits:
            res.explain("granted", act.blow, target=seat, trait=trait)
            res.grant(seat, trait, act.actor, act.order.choice)
