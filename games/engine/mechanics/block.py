"""A trait that makes its holder's orders fail and visit nobody."""

from dataclasses import dataclass

from games.engine.ability import Trait
from games.engine.resolution import Act, Resolution
from games.engine.state import Mark


@dataclass(frozen=True, kw_only=True)
class Block(Trait):
    kind = "block"


def blocking(res: Resolution, act: Act) -> Mark | None:
    for mark, _ in res.seats[act.actor].holding(Block):
        if mark.trait not in act.blow.pierces:
            return mark
    return None
