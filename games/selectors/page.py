"""Everything on the game page, for one viewer."""

from dataclasses import dataclass
from datetime import datetime

from games import live
from games.access import SPECTATOR, Channel, Viewer
from games.selectors import (
    clock,
    composing,
    count,
    duties,
    notes,
    order_sheet,
    people,
    profiles,
    readiness,
    replacements,
    role,
    summary,
    thread,
)
from games.selectors.hosting import signup


@dataclass(frozen=True)
class Frame:
    """What surrounds every page of a game: its name, its clock, and where the viewer may go."""

    game: summary.Summary
    owed: list[duties.Duty]
    seat: people.Face | None
    result: str  # the viewer's own, once the game is over
    moderates: bool
    may_extend: bool
    has_profiles: bool
    may_report: bool
    started: bool
    borrowed: bool
    suffix: str  # for links, so that a borrowed view stays borrowed
    pulse: str
    audience: str
    keeps: bool  # bookmarks and notes

    @property
    def also(self) -> str:
        """The suffix, for a link that already has a query."""
        return self.suffix.replace("?", "&")


@dataclass(frozen=True)
class Composer:
    closed: str  # why, or empty
    readership: str
    reads_votes: bool
    keyword: str
    posts_left: int | None


@dataclass(frozen=True)
class Panels:
    """The parts that a live update may replace."""

    tabs: list[thread.Tab]
    composer: Composer
    role: role.Role | None
    sheet: order_sheet.Sheet | None
    ballot: count.BallotPaper | None
    count: count.Count | None
    ready: bool | None  # none where there is no mark to make
    players: list[notes.Noted]
    moderators: list[str]
    line: str  # the address of the viewer's line to the moderators
    away: bool
    leaving: bool
    may_wait: bool  # for a seat to come free
    waiting: bool

    @property
    def alive(self) -> int:
        return sum(player.alive for player in self.players)


def frame(viewer: Viewer) -> Frame:
    game = viewer.game
    return Frame(
        summary.summary(game),
        duties.owed(viewer),
        people.face(game, viewer.seat) if viewer.seat else None,
        viewer.seat.result if viewer.seat else "",
        viewer.moderates,
        viewer.hosts and viewer.seat is not None and not game.is_over and game.pace != "practice",
        profiles.are_studied(game),
        viewer.seat is not None and not game.is_over and viewer.channels[-1].is_line,
        game.phase is not None,
        viewer.borrowed,
        f"?as={viewer.seat.key if viewer.seat else SPECTATOR}" if viewer.borrowed else "",
        live.token(game, viewer.audience),
        viewer.audience,
        viewer.user is not None,
    )


def panels(
    viewer: Viewer, channel: Channel, now: datetime, attempt: order_sheet.Attempt | None = None
) -> Panels:
    game, seat, players = viewer.game, viewer.seat, people.players(viewer)
    moderators = people.moderators(game)
    outsider = bool(viewer.user and seat is None and not replacements.why_not(game, viewer.user))
    return Panels(
        thread.tabs(viewer, channel),
        Composer(
            composing.why_closed(viewer, channel, now),
            thread.readership(viewer, channel),
            composing.reads_votes(viewer, channel),
            composing.keyword(viewer),
            composing.posts_left(viewer) if channel.is_thread else None,
        ),
        role.role(viewer, players),
        order_sheet.sheet(viewer, attempt),
        count.ballot_paper(viewer),
        count.count(viewer, viewer.perspective.count),
        readiness.is_ready(viewer)
        if readiness.may_mark(viewer) and viewer.phase.status == "open"
        else None,
        notes.noted(viewer, players),
        moderators,
        thread.address(viewer, viewer.channels[-1]) if seat and moderators else "",
        seat is not None and seat.absences.filter(day=clock.current_day(game)).exists(),
        seat is not None and replacements.is_asked_for(viewer),
        outsider and bool(moderators) and not game.is_over,
        outsider and signup.is_waiting(viewer),
    )
