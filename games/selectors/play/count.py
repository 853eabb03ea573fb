"""The vote count, and the viewer's own ballot."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games import engine
from games.access import Viewer
from games.engine.polls.poll import DAYS_VOTE, Poll, days_vote
from games.live import game_cache
from games.selectors.play import outlook, people
from games.selectors.play.people import Face
from mafia_site import sql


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
    scale: int  # the votes that fill a bar
    has_private_ballots: bool
    outlook: str  # what would happen if the day ended on this count
    terms: str  # how it is decided, besides the size of a majority
    is_locked: bool  # a vote for a player is final (K63)


@dataclass(frozen=True)
class BallotPaper:
    candidates: list[Face]
    may_post: bool
    may_cast_privately: bool
    option: str  # the standing ballot's option, or empty
    standing: str  # that option in words
    posted: bool
    counts_for_nothing: bool
    options: tuple[str, ...]  # all that a ballot could now have
    is_locked: bool  # a vote for a player is final

    @property
    def is_final(self) -> bool:
        return self.is_locked and self.options == (self.option,)


@game_cache.for_everyone
def running(viewer: Viewer) -> Count | None:
    return count(viewer, viewer.perspective.count)


def count(viewer: Viewer, counted: engine.Count | None) -> Count | None:
    if counted is None or viewer.game.is_over:
        return None
    poll = days_vote(viewer.game.setup, viewer.phase.number)
    state = viewer.game.state
    is_locked = state.locked or bool(state.electorate)
    found = drawn(viewer, poll, counted, last_votes(viewer), is_locked=is_locked)
    first = counted.wagons[0].option if counted.wagons else ""
    if first in state.seats and not state.seats[first].alive:  # They died in twilight (C22).
        text = _("%s has the most votes but is already dead, and nobody takes their place.")
        return replace(found, outlook=text % viewer.game.names[first])
    return found


_LAST_VOTES = """
    SELECT post.number, seat.number, post.ballot FROM games_seat AS seat
    JOIN games_post AS post ON post.id = (
        SELECT id FROM games_post
        WHERE phase_id = %s AND seat_id = seat.id AND ballot > '' AND number <= %s
        ORDER BY number DESC LIMIT 1)
    WHERE seat.game_id = %s ORDER BY post.number"""


def last_votes(viewer: Viewer, upto: int = 2**31 - 1) -> dict[str, tuple[str, int]]:
    """Each seat's last posted ballot of this phase, as (option, post number), oldest first."""
    votes = sql.rows(_LAST_VOTES, [viewer.phase.pk, upto, viewer.game.pk])
    return {str(seat): (option, number) for number, seat, option in votes}


def drawn(
    viewer: Viewer,
    poll: Poll,
    counted: engine.Count,
    votes: Mapping[str, tuple[str, int]],
    *,
    is_locked: bool = False,
) -> Count:
    """`votes` has each voter's last posted option, and its post's number."""
    faces, vote, is_the_days = (
        people.faces(viewer.game),
        viewer.game.setup.vote,
        poll.id == DAYS_VOTE,
    )
    made = {(key, option): number for key, (option, number) in votes.items()}
    wagons = [
        Wagon(
            faces.get(wagon.option),
            viewer.narrator.option(wagon.option),
            wagon.votes,
            [Voter(faces[key], made.get((key, wagon.option))) for key in wagon.voters],
        )
        for wagon in counted.wagons
    ]
    living = len(counted.not_voting) + sum(len(wagon.voters) for wagon in counted.wagons)
    return Count(
        wagons,
        [faces[key] for key in counted.not_voting],
        counted.threshold,
        counted.threshold or living,
        is_the_days and "private" in vote.ballots,
        (outlook.of_the_vote if is_the_days else outlook.of_a_poll)(viewer.narrator, poll, counted),
        outlook.terms(poll, must_eliminate=is_the_days and vote.must_eliminate),
        is_locked,
    )


@game_cache.for_one_until_talk
def ballot_paper(viewer: Viewer) -> BallotPaper | None:
    own = viewer.perspective.own
    if own is None or not own.ballots or viewer.game.is_over or viewer.phase.is_pregame:
        return None
    faces = people.faces(viewer.game)
    return BallotPaper(
        [faces[option] for option in own.may_vote_for if option in faces],
        "posted" in own.ballots,
        "private" in own.ballots,
        own.ballot.option if own.ballot else "",
        viewer.narrator.option(own.ballot.option) if own.ballot else "",
        own.ballot is not None and own.ballot.posted,
        own.vote_weight == 0,
        own.may_vote_for,
        viewer.game.state.locked,
    )
