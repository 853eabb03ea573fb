"""How often each team has won a setup's casts on this site, beside how often in the simulator."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from games import setups
from games.models import WinTally
from games.selectors.hosting.catalogue import Entry
from games.simulation import DRAW, Results, shipped_figures
from games.studio.balance.models import Run

FEW = 30  # games; a rate from fewer can be out by more than about 17 points

Played = tuple[str, int]  # a cast, and its number of players


@dataclass(frozen=True)
class Line:
    team: str
    wins: int
    here: int | None  # a percentage, as is the next
    simulated: int | None


@dataclass(frozen=True)
class Rates:
    cast: str
    players: int
    games: int
    simulated: int  # games
    policy: str
    lines: list[Line]

    @property
    def are_few(self) -> bool:
        return 0 < self.games < FEW


@dataclass(frozen=True)
class WinRates:
    played: list[Rates]  # the most played first
    unplayed: list[Rates]  # the other casts that have a simulator's figure
    left_out: int  # games
    is_shipped: bool


def _here(entry: Entry, is_shipped: bool) -> tuple[dict[Played, Results], int]:
    """A built-in setup counts through every release. An author may change anything, so a studio
    setup counts only for the text on show.
    """
    digest = hashlib.sha256(entry.source.encode()).hexdigest()
    theirs = Q(setup_key=entry.key) | (Q() if is_shipped else Q(frozen_setup=digest))
    found, left_out = defaultdict[Played, Results](Results), 0
    for row in WinTally.objects.filter(theirs):
        is_current = is_shipped or row.frozen_setup_id == digest
        if row.is_standard and is_current and row.cast_plan in entry.definition.casts:
            found[row.cast_plan, row.players].add(Results(row.games, Counter(row.wins)))
        else:
            left_out += row.games
    return dict(found), left_out


def _shipped(entry: Entry, here: dict[Played, Results]) -> dict[Played, tuple[Results, str]]:
    """For each size that was played, and for the usual size of each cast that was not."""
    played = {cast for cast, _players in here}
    casts = entry.definition.casts.items()
    usual = [(key, plan.default_players) for key, plan in casts if key not in played]
    return {
        each: (Results(shipped_figures.GAMES, Counter(wins)), shipped_figures.POLICY)
        for each in [*here, *usual]
        if (wins := shipped_figures.stored().get(shipped_figures.name(entry.key, *each)))
    }


def _authors(entry: Entry) -> dict[Played, tuple[Results, str]]:
    """The author's latest finished simulation of each cast and size, of just this text."""
    draft = Q(draft__slug=entry.key) if entry.is_draft else Q(draft__library_slug=entry.key)
    runs = Run.objects.filter(draft, status=Run.Status.DONE, source=entry.source)
    return {
        (run.cast, run.players): (Results.from_json(run.results), run.policy)
        for run in runs.defer("source").order_by("number")
        if run.results and set(run.switches) <= set(entry.definition.casts[run.cast].switches)
    }


def _rates(entry: Entry, played: Played, here: Results, simulated: Results, policy: str) -> Rates:
    def percent(results: Results, team: str) -> int | None:
        return round(100 * results.wins[team] / results.games) if results.games else None

    plan = entry.definition.casts[played[0]]
    names = {key: team.name for key, team in entry.definition.build(plan.switches).teams.items()}
    shown = {*here.wins, *(simulated.wins or (each.team for each in plan.plain_castings))}
    shown |= {each.team for each in simulated.dealt}
    lines = [
        Line(name, here.wins[team], percent(here, team), percent(simulated, team))
        for team, name in {**names, DRAW: _("Draw")}.items()
        if team in shown
    ]
    return Rates(plan.name, played[1], here.games, simulated.games, policy, lines)


def of(entry: Entry) -> WinRates:
    is_shipped = entry.key in setups.shipped_ids()
    here, left_out = _here(entry, is_shipped)
    simulated = _shipped(entry, here) if is_shipped else _authors(entry)
    rates = [
        _rates(entry, each, here.get(each, Results()), *simulated.get(each, (Results(), "")))
        for each in {**here, **simulated}
    ]
    played = sorted((r for r in rates if r.games), key=lambda r: (-r.games, r.cast, r.players))
    return WinRates(played, [each for each in rates if not each.games], left_out, is_shipped)
