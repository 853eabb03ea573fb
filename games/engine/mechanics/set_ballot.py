"""An effect that replaces a voter's ballot with the order's choice."""

from dataclasses import dataclass

from games.engine.ability import Effect
from games.engine.casting import SeatId
from games.engine.mechanics.forbid import forbids
from games.engine.mechanics.vote_weight import always_abstains
from games.engine.moves import ABSTAIN
from games.engine.resolution import Act, Resolution


@dataclass(frozen=True, kw_only=True)
class SetBallot(Effect):
    """Those that disagree about one voter all fail (S15)."""

    kind = "set-ballot"
    stage = "vote"

    def affect(self, res: Resolution, act: Act, seat: SeatId) -> None:
        voter, option = res.seats[seat], act.order.choice or ABSTAIN
        if always_abstains(voter) or forbids(voter, "ballot"):
            res.explain("unfit", act.blow, target=seat)
            return
        options = res.set_ballots.setdefault(seat, set())
        options.add(option)
        what = "ballot-set" if len(options) == 1 else "ballots-disagree"
        res.explain(what, act.blow, target=seat, option=option)
