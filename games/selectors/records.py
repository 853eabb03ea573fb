"""A member's wins and losses (M28)."""

from collections import Counter
from dataclasses import dataclass

from games.models import Game, Tenure
from mafia_site.accounts.models import User


@dataclass(frozen=True)
class Played:
    title: str
    url: str  # empty for a game that was not public
    role: str
    team: str
    result: str


@dataclass(frozen=True)
class Record:
    totals: dict[str, int]
    games: list[Played]


def record(member: User) -> Record:
    """A seat's result goes to whoever held it at the end."""
    held = (
        Tenure.objects.filter(user=member, until=None, seat__game__status=Game.Status.ENDED)
        .exclude(seat__game__pace=Game.Pace.PRACTICE)
        .select_related("seat__game")
        .defer("seat__game__stored_state")
        .order_by("-seat__game__ended_at")
    )
    games = []
    for seat in (tenure.seat for tenure in held if "records" in tenure.seat.game.options):
        public = seat.game.visibility == Game.Visibility.PUBLIC
        title, url = (seat.game.title, seat.game.get_absolute_url()) if public else ("", "")
        games.append(Played(title, url, seat.role_name, seat.team_name, seat.result))
    totals = Counter(game.result for game in games)
    return Record({result: totals[result] for result in ("won", "lost", "draw")}, games)
