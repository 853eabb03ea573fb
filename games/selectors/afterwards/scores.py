"""A member's wins and losses (M28)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.urls import reverse

from games.models import Game, Tenure
from mafia_site.accounts.models import User


@dataclass(frozen=True)
class Score:
    name: str
    won: int
    lost: int
    drawn: int

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


@dataclass(frozen=True)
class Played:
    title: str
    url: str  # empty for a game that was not public
    ended_at: datetime | None
    role: str
    team: str
    result: str


@dataclass(frozen=True)
class Record:
    total: Score
    teams: list[Score]
    roles: list[Score]
    games: list[Played]


def on_the_record(game: str) -> Q:
    """A filter for the games that a profile counts. `game` is the path from a row to its game."""
    # SQLite cannot look inside a JSON list, so this searches its text.
    counts = {f"{game}__status": Game.Status.ENDED, f"{game}__options__icontains": '"records"'}
    return Q(**counts) & ~Q(**{f"{game}__pace": Game.Pace.PRACTICE})


def score(name: str, results: Iterable[str]) -> Score:
    counted = Counter(results)
    return Score(name, counted["won"], counted["lost"], counted["draw"])


def _by_name(results: Iterable[tuple[str, str]]) -> list[Score]:
    grouped = defaultdict(list)
    for name, result in results:
        grouped[name].append(result)
    scores = [score(name, each) for name, each in grouped.items()]
    return sorted(scores, key=lambda each: (-each.played, -each.won, each.name))


def record(member: User) -> Record:
    """A member's results. A seat's result goes to whoever held it at the end."""
    held = (
        Tenure.objects.filter(on_the_record("seat__game"), user=member, until=None)
        .select_related("seat__game")
        .defer("seat__game__stored_state")
        .order_by("-seat__game__ended_at", "-pk")
    )
    games = []
    for seat in (tenure.seat for tenure in held):
        game = seat.game
        public = game.visibility == Game.Visibility.PUBLIC
        title, url = (game.title, reverse("story", args=[game.slug])) if public else ("", "")
        games.append(Played(title, url, game.ended_at, seat.role_name, seat.team_name, seat.result))
    return Record(
        score(member.username, (game.result for game in games)),
        _by_name((game.team, game.result) for game in games),
        _by_name((game.role, game.result) for game in games),
        games,
    )
