"""What one game does to ratings. docs/ratings.md gives the reasons.

OpenSkill adds up a team's skill, so it would take three against ten for a hopeless match. Here each
player instead meets one imaginary opponent, who is as far behind or ahead of them as the rest of
the table is of their side.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean, mode
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

FEWEST_PEOPLE = 5
_RANKS = {"won": [1.0, 2.0], "draw": [1.0, 1.0], "lost": [2.0, 1.0]}


class Skill(NamedTuple):
    mu: float
    sigma: float  # how unsure `mu` is, and so how far a game moves it


NEWCOMER = Skill(1500.0, 120.0)
EVEN = Skill(0.0, 160.0)  # the edge of a team that has not played yet


class Place(NamedTuple):
    """A seat as the game ended."""

    team: str
    result: str
    members: tuple[int | None, ...]  # none for a bot, two for a pair; None for a deleted account


class Rated(NamedTuple):
    members: dict[int, Skill]
    edges: dict[str, Skill]  # by team


def rate(
    places: Sequence[Place], members: Mapping[int, Skill], edges: Mapping[str, Skill]
) -> Rated:
    """The new skill of each member, and the new edge of each team, that this game counts for."""
    rated = Rated({}, {})
    if sum(bool(place.members) for place in places) < FEWEST_PEOPLE:
        return rated

    def strength(place: Place) -> float:
        held = [members.get(each, NEWCOMER) if each else NEWCOMER for each in place.members]
        return fmean(skill.mu for skill in held or [NEWCOMER])

    sides = defaultdict(list)
    for place in places:
        sides[place.team].append(place)
    for team, side in sides.items():
        # If one team has converted the whole table, it has played against the table.
        rivals = [place for place in places if place.team != team] or side
        stake = fmean(bool(place.members) for place in rivals)
        if not (stake and any(place.members for place in side)):
            continue
        edge = edges.get(team, EVEN)
        lead = fmean(map(strength, side)) - fmean(map(strength, rivals)) + edge.mu
        rated.edges[team] = _duel(edge, lead, mode(place.result for place in side), stake)
        for place in side:
            for member in filter(None, place.members):
                before = members.get(member, NEWCOMER)
                rated.members[member] = _duel(before, lead, place.result, stake)
    return rated


def _duel(before: Skill, lead: float, result: str, stake: float) -> Skill:
    model = _model()
    pair = [[model.rating(*before)], [model.rating(before.mu - lead, NEWCOMER.sigma)]]
    [[after], _] = model.rate(pair, ranks=_RANKS[result])
    return Skill(
        before.mu + stake * (after.mu - before.mu),
        before.sigma + stake * (after.sigma - before.sigma),
    )


@cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull  # Web processes never need it.

    return BradleyTerryFull(beta=150.0, tau=5.0)
