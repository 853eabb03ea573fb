"""Who is on the leaderboard. Ratings are stored only here, which keeps the tallies true to them."""

from collections import Counter
from collections.abc import Collection

from games.ratings.models import Hidden, Progress, Rating, Tally
from games.ratings.services.progress import locked, start_over
from mafia_site.accounts.models import User

_FIGURES = ["mu", "sigma", "played", "won", "position"]


def set_hidden(member: User, hidden: bool) -> None:
    with locked() as progress:
        if hidden:
            Hidden.objects.get_or_create(user=member)
        else:
            Hidden.objects.filter(user=member).delete()
        _relist(progress, member)


def let_go(member: User) -> None:
    """The records are about to forget which seats were theirs, so ratings must forget it too."""
    with locked() as progress:
        Hidden.objects.get_or_create(user=member)
        _relist(progress, member)
        progress.version += 1
        if Rating.objects.filter(edition=progress.edition, user=member).exists():
            start_over(progress)


def _relist(progress: Progress, member: User) -> None:
    for edition in {progress.shown, progress.edition}:
        store(edition, list(Rating.objects.filter(edition=edition, user=member)))


def store(edition: int, ratings: Collection[Rating]) -> None:
    """Only under the lock."""
    if not ratings:
        return
    users, seasons = {each.user_id for each in ratings}, {each.season for each in ratings}
    listed = set(User.objects.filter(pk__in=users).values_list("pk", flat=True))
    listed -= set(Hidden.objects.filter(user__in=users).values_list("user", flat=True))
    stored = Rating.objects.filter(edition=edition, season__in=seasons, user__in=users)
    before = {(each.season, each.user_id): each for each in stored}

    changes: Counter[tuple[int, int]] = Counter()
    for rating in ratings:
        if (old := before.get((rating.season, rating.user_id))) and old.is_listed:
            changes[old.season, old.points] -= 1
        rating.pk = None
        rating.set_listed(rating.user_id in listed)
        changes[rating.season, rating.points] += rating.is_listed
    Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["edition", "season", "user"],
        update_fields=_FIGURES,
    )
    _retally(edition, {key: change for key, change in changes.items() if change})


def _retally(edition: int, changes: dict[tuple[int, int], int]) -> None:
    stored = Tally.objects.filter(
        edition=edition,
        season__in={season for season, _ in changes},
        points__in={points for _, points in changes},
    )
    totals = Counter({(each.season, each.points): each.members for each in stored})
    totals.update(changes)
    Tally.objects.bulk_create(
        [
            Tally(edition=edition, season=season, points=points, members=totals[season, points])
            for season, points in changes
        ],
        update_conflicts=True,
        unique_fields=["edition", "season", "points"],
        update_fields=["members"],
    )
