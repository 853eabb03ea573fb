"""A trait that makes its holder die with someone else."""

from dataclasses import dataclass

from games.engine.ability import Trait
from games.engine.casting import SeatId
from games.engine.filters import Filter
from games.engine.resolution import Resolution


@dataclass(frozen=True, kw_only=True)
class Bond(Trait):
    """A moderator's kill or modkill takes nobody with it."""

    kind = "bond"

    to: Filter

    def after_deaths(self, res: Resolution, holder: SeatId) -> None:
        team = res.seats[holder].casting.team
        for key, death in list(res.deaths.items()):
            if death.cause in ("ability", "vote") and self.to.admits(res.seats[key], team):
                if res.doom(holder, "ability"):
                    res.explain("bond", target=holder, other=key)
                return
