"""The vote count, and the viewer's own ballot."""

from dataclasses import dataclass

from games import engine
from games.access import Viewer
from games.models import THREAD, Post
from games.selectors import people
from games.selectors.people import Face


@dataclass(frozen=True)
class Voter:
    face: Face
    post: int | None  # where the vote was made


@dataclass(frozen=True)
class Wagon:
    face: Face | None
    name: str
    votes: int
    voters: list[Voter]


@dataclass(frozen=True)
class Count:
    wagons: list[Wagon]
    not_voting: list[Face]
    threshold: int | None
    scale: int  # what a full bar stands for
    has_private_ballots: bool


@dataclass(frozen=True)
class BallotPaper:
    candidates: list[Face]
    may_post: bool
    may_cast_privately: bool
    option: str  # what stands, or empty
    standing: str  # the same in words
    posted: bool
    counts_for_nothing: bool


def count(viewer: Viewer, counted: engine.Count | None) -> Count | None:
    if counted is None or viewer.game.is_over:
        return None
    faces = people.faces(viewer.game)
    votes = Post.objects.filter(phase=viewer.phase, channel=THREAD).exclude(ballot="")
    made = {
        (str(seat), option): number
        for seat, option, number in votes.order_by("number").values_list(
            "seat__number", "ballot", "number"
        )
    }
    wagons = [
        Wagon(
            faces.get(wagon.option),
            viewer.narrator.option(wagon.option),
            wagon.votes,
            [Voter(faces[key], made.get((key, wagon.option))) for key in wagon.voters],
        )
        for wagon in counted.wagons
    ]
    living = sum(seat.alive for seat in viewer.perspective.seats)
    return Count(
        wagons,
        [faces[key] for key in counted.not_voting],
        counted.threshold,
        counted.threshold or living,
        "private" in viewer.game.setup.vote.ballots,
    )


def ballot_paper(viewer: Viewer) -> BallotPaper | None:
    own = viewer.perspective.own
    if own is None or not own.ballots or viewer.game.is_over:
        return None
    faces = people.faces(viewer.game)
    return BallotPaper(
        [faces[seat.seat] for seat in viewer.perspective.seats if seat.alive],
        "posted" in own.ballots,
        "private" in own.ballots,
        own.ballot.option if own.ballot else "",
        viewer.narrator.option(own.ballot.option) if own.ballot else "",
        own.ballot is not None and own.ballot.posted,
        own.vote_weight == 0,
    )
