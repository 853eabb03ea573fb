"""The awards that a game's players vote for once it has ended.

Voting closes at a time that follows from the game's end, so nothing has to close it. No count of
votes ever leaves this module: in a small game it would tell who cast them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.access import Viewer
from games.models import AwardVote, Game, Seat, Tenure
from games.selectors.afterwards import scores
from games.selectors.play import people
from mafia_site.accounts.models import User

OPEN_FOR = timedelta(days=3)
FEWEST_SEATS = 3  # played by people; with two, each vote could only go one way
BEST_LOSER = "best-loser"
AWARDS = {
    "best": _("Best player"),
    BEST_LOSER: _("Best of the losing side"),
    "funniest": _("Funniest"),
    "best-sport": _("Best sport"),
}


@dataclass(frozen=True)
class Question:
    award: str
    name: str
    choices: list[tuple[str, str]]  # each seat's key and name
    chosen: str


@dataclass(frozen=True)
class Winner:
    face: people.Face
    players: str  # who held the seat, if that is not its name


@dataclass(frozen=True)
class Standing:
    closes_at: datetime
    is_open: bool
    may_vote: bool
    winners: list[tuple[str, list[Winner]]]  # by the award's name; none until voting has closed


@dataclass(frozen=True)
class Honour:
    name: str
    title: str
    url: str  # empty, as is the title, for a game that was not public
    ended_at: datetime


def are_held(game: Game) -> bool:
    if game.status != Game.Status.ENDED or game.pace == Game.Pace.PRACTICE:
        return False
    return sum(not seat.is_bot for seat in game.roster.values()) >= FEWEST_SEATS


def closes_at(game: Game) -> datetime:
    assert game.ended_at is not None
    return game.ended_at + OPEN_FOR


def nominees(viewer: Viewer, award: str) -> list[Seat]:
    """A pair is one nominee, so neither of them can vote for the other."""
    others = [s for s in viewer.game.roster.values() if not s.is_bot and s != viewer.seat]
    return [seat for seat in others if award != BEST_LOSER or seat.result == "lost"]


def _played_by(game: Game) -> dict[int, str]:
    """By seat id, the last players of each seat that does not bear their name."""
    names = defaultdict(list)
    held = Tenure.objects.filter(seat__game=game, until=None).exclude(user=None).order_by("pk")
    for seat, name in held.values_list("seat", "user__username"):
        names[seat].append(name)
    seats = game.roster.values()
    return {seat.pk: " & ".join(names[seat.pk]) for seat in seats if names[seat.pk] != [seat.name]}


def _cast_by(user: User | None) -> QuerySet[AwardVote]:
    assert user is not None
    return AwardVote.objects.filter(voter__user=user)


def questions(viewer: Viewer) -> list[Question]:
    """The viewer's own ballot paper."""
    played_by = _played_by(viewer.game)
    own = _cast_by(viewer.user).filter(seat__game=viewer.game)
    chosen = dict(own.values_list("award", "seat__number"))

    def label(seat: Seat) -> str:
        return f"{seat.name} ({played_by[seat.pk]})" if played_by.get(seat.pk) else seat.name

    return [
        Question(award, str(name), [(s.key, label(s)) for s in seats], str(chosen.get(award, "")))
        for award, name in AWARDS.items()
        if (seats := nominees(viewer, award))
    ]


def _leaders(votes: Counter[int]) -> set[int]:
    most = max(votes.values(), default=0)
    return {seat for seat, count in votes.items() if count == most}


def _winners(game: Game) -> Iterable[tuple[str, list[Winner]]]:
    votes = defaultdict[str, Counter[int]](Counter)
    for award, seat in AwardVote.objects.filter(seat__game=game).values_list("award", "seat"):
        votes[award][seat] += 1
    played_by = _played_by(game) if votes else {}
    for award, name in AWARDS.items():
        if won := _leaders(votes[award]):
            seats = (each for each in game.roster.values() if each.pk in won)
            yield str(name), [Winner(people.face(game, s), played_by.get(s.pk, "")) for s in seats]


def standing(viewer: Viewer) -> Standing | None:
    game = viewer.game
    if not are_held(game):
        return None
    is_open = timezone.now() < closes_at(game)
    may_vote = is_open and viewer.seat is not None
    return Standing(closes_at(game), is_open, may_vote, [] if is_open else [*_winners(game)])


def won_by(member: User) -> list[Honour]:
    """From the games that the member's record lists, newest first."""
    held = Tenure.objects.filter(scores.on_the_record("seat__game"), user=member, until=None)
    closed = held.filter(seat__game__ended_at__lte=timezone.now() - OPEN_FOR)
    about = [f"seat__game__{each}" for each in ("ended_at", "slug", "title", "visibility")]
    rows = (
        AwardVote.objects.filter(seat__game__in=closed.values("seat__game"))
        .values(*about, "award", "seat")
        .annotate(votes=Count("pk"), is_theirs=Exists(held.filter(seat=OuterRef("seat"))))
        .values_list(*about, "award", "seat", "votes", "is_theirs")
    )
    polls = defaultdict[tuple[datetime, str, str, str, str], Counter[int]](Counter)
    theirs = set()
    for ended_at, slug, title, visibility, award, seat, votes, is_theirs in rows:
        polls[ended_at, slug, title, visibility, award][seat] = votes
        theirs |= {seat} if is_theirs else set()
    found = []
    for (ended_at, slug, title, visibility, award), counted in polls.items():
        if _leaders(counted) & theirs:
            is_public = visibility == Game.Visibility.PUBLIC
            link = (title, reverse("awards", args=[slug])) if is_public else ("", "")
            found.append(Honour(str(AWARDS[award]), *link, ended_at))
    return sorted(found, key=lambda each: (-each.ended_at.timestamp(), each.name, each.url))


def export(user: User) -> list[dict[str, str]]:
    own = _cast_by(user).order_by("voter", "award")
    return [
        {"game": reverse("game", args=[slug]), "award": str(AWARDS[award]), "for": name}
        for slug, award, name in own.values_list("seat__game__slug", "award", "seat__name")
    ]
