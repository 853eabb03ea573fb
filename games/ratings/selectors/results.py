"""Finished public games, in order of ending."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.models import Game, Seat, Tenure
from games.ratings.formula import Place
from games.ratings.models import Progress


class Result(NamedTuple):
    game: int
    ended_at: datetime
    setup_key: str
    places: list[Place]  # none if the game is not on the record


def _finished() -> QuerySet[Game]:
    return Game.objects.filter(status=Game.Status.ENDED, visibility=Game.Visibility.PUBLIC)


def has_missed_one(progress: Progress) -> bool:
    """A game can be stored after one that ended later, as when the system's clock is set back."""
    if (at := progress.last_ended_at) is None:
        return False
    passed = _finished().filter(ended_at__lte=at).exclude(ended_at=at, pk__gt=progress.last_game)
    return passed.count() != progress.games


def after(progress: Progress, most: int) -> list[Result]:
    waiting = _finished().order_by("ended_at", "pk")
    if at := progress.last_ended_at:
        waiting = waiting.filter(~Q(ended_at=at, pk__lte=progress.last_game), ended_at__gte=at)
    games = list(waiting.values_list("pk", "ended_at", "setup_key", "pace", "options")[:most])
    places = _places(
        [pk for pk, *_, pace, rules in games if "records" in rules and pace != Game.Pace.PRACTICE]
    )
    return [Result(pk, ended, setup, places[pk]) for pk, ended, setup, *_ in games if ended]


def _places(games: list[int]) -> dict[int, list[Place]]:
    """As on a member's record, a seat's result goes to whoever held it at the end (M28)."""
    holders, places = defaultdict(list), defaultdict(list)
    held = Tenure.objects.filter(seat__game__in=games, until=None, seat__is_bot=False)
    for seat, user in held.values_list("seat", "user"):
        holders[seat].append(user)
    seats = Seat.objects.filter(game__in=games).order_by("game", "number")
    for seat, game, team, result in seats.values_list("pk", "game", "team_name", "result"):
        places[game].append(Place(team, result, tuple(holders[seat])))
    return places
