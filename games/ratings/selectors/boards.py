"""The leaderboard, and one member's ratings. Neither costs more as the site grows."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet, Subquery, Sum

from games.ratings.models import ALL_TIME, Hidden, Progress, Rating, Season, Tally
from mafia_site import keyset
from mafia_site.accounts.models import User

PER_PAGE = 50


@dataclass(frozen=True)
class Period:
    number: int
    name: str
    started_at: datetime
    ended_at: datetime | None


@dataclass(frozen=True)
class Figures:
    points: int
    played: int
    won: int
    rank: int | None  # None if it is not listed


@dataclass(frozen=True)
class Row:
    member: int
    name: str
    avatar_url: str
    figures: Figures


@dataclass(frozen=True)
class Card:
    all_time: Figures | None
    season: Period | None
    this_season: Figures | None
    is_hidden: bool  # told only to the member


def seasons() -> list[Period]:
    """The latest first."""
    found: list[Period] = []
    for each in Season.objects.all():
        ended_at = found[-1].started_at if found else None
        found.append(Period(each.number, each.name, each.started_at, ended_at))
    return found


def is_rebuilding() -> bool:
    return any(each.edition != each.shown for each in Progress.objects.all())


def page(season: int, after: int | None, before: int | None) -> tuple[list[Row], keyset.Links]:
    listed = _shown().filter(season=season, position__isnull=False).select_related("user")
    ratings, links = keyset.page(listed, "position", PER_PAGE, after=after, before=before)
    if not ratings:
        return [], links
    first, last = ratings[0], ratings[-1]
    top, rows = _rank(first), []
    spanned = _tallies(first).filter(points__range=(last.points, first.points), members__gt=0)
    tallies = list(spanned.values_list("points", "members"))
    for each in ratings:
        rank = top + sum(members for points, members in tallies if points > each.points)
        figures = Figures(each.points, each.played, each.won, rank)
        rows.append(Row(each.user_id, each.user.username, each.user.avatar_url, figures))
    return rows, links


def figures_of(member: User, season: int, *, own: bool) -> Figures | None:
    found = _shown().filter(season=season, user=member).first()
    if found is None or not (own or found.is_listed):
        return None
    return Figures(found.points, found.played, found.won, _rank(found) if found.is_listed else None)


def card(member: User, *, own: bool) -> Card:
    """To others, a member who hides their rating looks like one who has none."""
    all_time = figures_of(member, ALL_TIME, own=own)
    season = next(iter(seasons()), None) if all_time else None
    this_season = figures_of(member, season.number, own=own) if season else None
    return Card(all_time, season, this_season, own and _is_hidden(member))


def own_data(member: User) -> dict[str, object]:
    names = dict(Season.objects.values_list("number", "name"))
    ratings = [
        {"season": names.get(each.season), "rating": each.points}
        | {field: getattr(each, field) for field in ("mu", "sigma", "played", "won")}
        for each in _shown().filter(user=member).order_by("season")
    ]
    return {"hidden": _is_hidden(member), "ratings": ratings}


def _shown() -> QuerySet[Rating]:
    return Rating.objects.filter(edition=Subquery(Progress.objects.filter(pk=1).values("shown")))


def _tallies(beside: Rating) -> QuerySet[Tally]:
    return Tally.objects.filter(edition=beside.edition, season=beside.season)


def _rank(rating: Rating) -> int:
    """Equal points share a rank."""
    ahead = _tallies(rating).filter(points__gt=rating.points)
    return 1 + int(ahead.aggregate(ahead=Sum("members", default=0))["ahead"])


def _is_hidden(member: User) -> bool:
    return Hidden.objects.filter(user=member).exists()
