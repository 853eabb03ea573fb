"""Everything on the game page, for one viewer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils.functional import cached_property

from games import markup
from games.access import SPECTATOR, Channel, Viewer
from games.live import counters, game_cache
from games.models import INFORMED, MODS
from games.selectors.afterwards import awards
from games.selectors.clock import game_time
from games.selectors.customs import confirmations
from games.selectors.filling import rerun
from games.selectors.hosting import profiles, signup, summary
from games.selectors.play import (
    count,
    order_sheet,
    people,
    polls,
    readiness,
    replacements,
    role_card,
)
from games.selectors.play.count import BallotPaper, Count
from games.selectors.study import notes
from games.selectors.thread import composing, paging


@dataclass(frozen=True)
class Frame:
    """What surrounds every page of a game: its name, its clock, and where the viewer may go."""

    game: summary.Summary
    seat: people.Face | None
    result: str  # the viewer's own, once the game is over
    moderates: bool
    may_extend: bool
    has_profiles: bool
    has_claims: bool
    takes_flags: bool
    started: bool
    borrowed: bool
    suffix: str  # the `?as=` query for links, while a moderator views the game as someone else
    audience: str
    signed_in: bool
    may_spectate: bool  # after a warning
    has_awards: bool
    may_run_again: bool

    @property
    def also(self) -> str:
        """`suffix`, for a link that already has a query."""
        return self.suffix.replace("?", "&")

    @property
    def whose(self) -> tuple[str, str]:
        """The game and audience, as a cache key for `{% kept %}`."""
        return self.game.slug, self.audience

    @property
    def sees_every_secret(self) -> bool:
        return (self.moderates or self.is_informed) and not self.game.is_over and self.started

    @property
    def is_informed(self) -> bool:
        return self.audience == INFORMED

    @cached_property
    def without_clock(self) -> "Frame":
        """For a `{% kept %}` part that need not be drawn again when the phase changes."""
        return replace(self, game=replace(self.game, clock=None))

    def worn_by(self, audience: str, *, signed_in: bool) -> "Frame":
        """A spectator's frame, changed to draw another audience's links. It gains no secrets."""
        return replace(self, audience=audience, moderates=audience == MODS, signed_in=signed_in)


@dataclass(frozen=True)
class Composer:
    closed: str  # why the viewer cannot post, or empty
    readership: str
    reads_votes: bool
    keyword: str
    words: markup.Vocabulary
    is_silenced: bool  # known only to the viewer
    order_words: list[str]  # of the orders that a post could give just now
    limit_lifts_at: datetime | None


@dataclass(frozen=True)
class Requests:
    """What the viewer has asked of the moderators, or could."""

    line: str = ""  # the address of their line to the moderators
    away: bool = False
    leaving: bool = False
    may_wait: bool = False  # may join the waiting list
    waiting: bool = False


@dataclass(frozen=True)
class AfterTalk:
    """The panels that a post or a vote in the game thread may change."""

    tabs: Sequence[paging.Tab]
    count: Count | None
    ballot: BallotPaper | None


@dataclass(frozen=True)
class Panels:
    """The parts that a live update may replace."""

    composer: Composer
    role: role_card.Role | None
    sheet: order_sheet.Sheet | None
    ready: bool | None  # None if the viewer cannot mark themselves ready
    players: Sequence[people.Player]
    moderators: list[str]
    requests: Requests
    polls: Sequence[polls.Paper]
    roll: confirmations.Roll | None
    will: str | None  # None if the viewer can write none
    may_whisper: bool
    tabs: Sequence[paging.Tab] = ()
    count: Count | None = None
    ballot: BallotPaper | None = None
    posts_left: int | None = None

    @property
    def alive(self) -> int:
        return sum(player.alive for player in self.players)

    @property
    def size(self) -> int:
        return 2048 * len(self.players) * (1 + len(self.polls))


@game_cache.for_one
def frame(viewer: Viewer) -> Frame:
    game = viewer.game
    return Frame(
        summary.summary(game),
        people.face(game, viewer.seat) if viewer.seat else None,
        viewer.seat.result if viewer.seat else "",
        viewer.moderates,
        viewer.hosts and viewer.seat is not None and not game.is_over and game.pace != "practice",
        profiles.are_studied(game),
        game.phase is not None and game.allows_claims,
        game.phase is not None and not game.is_over and game.has_had_moderators,
        game.phase is not None,
        viewer.borrowed,
        f"?as={viewer.seat.key if viewer.seat else SPECTATOR}" if viewer.borrowed else "",
        viewer.audience,
        viewer.user is not None,
        viewer.may_spectate,
        awards.are_held(game),
        rerun.is_offered(viewer),
    )


def panels(
    viewer: Viewer, channel: Channel, now: datetime, attempt: order_sheet.Attempt | None = None
) -> Panels:
    own = _own(viewer, channel, composing.why_closed(viewer, channel, now), attempt)
    return replace(
        own,
        requests=own.requests if viewer.seat else _offer(viewer, bool(own.moderators)),
        players=notes.noted(viewer, own.players),
        posts_left=composing.posts_left(viewer) if channel.is_thread else None,
        **vars(after_talk(viewer, channel)),
    )


def after_talk(viewer: Viewer, channel: Channel) -> AfterTalk:
    return AfterTalk(
        paging.tabs(viewer, channel), count.running(viewer), count.ballot_paper(viewer)
    )


def only_talk_is_new(viewer: Viewer, held: counters.Token) -> bool:
    """Whether the page needs only `after_talk`, because only game-thread posts and votes are new.

    Never true with a post limit or in a practice game, where a post also changes other panels.
    """
    game, standing = viewer.game, counters.token(viewer.game, viewer.audience)
    is_plain = game.post_limit is None and game.pace != game.Pace.PRACTICE
    return is_plain and held._replace(talk=standing.talk) == standing


@game_cache.for_one
def _own(
    viewer: Viewer, channel: Channel, closed: str, attempt: order_sheet.Attempt | None
) -> Panels:
    """The panels that game-thread posts, read marks and notes cannot change, so they cache
    longer.
    """
    players, moderators = people.players(viewer), people.moderators_on_show(viewer)
    own = viewer.perspective.own
    words = composing.vocabulary(viewer)
    is_playing = own is not None and own.alive and not viewer.game.is_over
    may_mark = readiness.may_mark(viewer) and viewer.phase.status == "open"
    return Panels(
        Composer(
            closed,
            composing.readership(viewer, channel, is_moderated=bool(moderators)),
            composing.reads_votes(viewer, channel)
            and bool(own and own.alive)
            and not viewer.phase.stage,
            composing.keyword(viewer),
            words,
            bool(own and own.cannot_post and own.cannot_post.code == "silenced"),
            [word for key, word in words.orders if channel.is_thread and _may_order(viewer, key)],
            composing.limit_lifts_at(viewer),
        ),
        role_card.role(viewer, players),
        order_sheet.sheet(viewer, attempt),
        readiness.is_ready(viewer) if may_mark else None,
        players,
        moderators,
        _requests(viewer) if moderators else Requests(),
        polls.papers(viewer),
        confirmations.roll(viewer),
        viewer.seat.will if viewer.seat and is_playing and viewer.game.allows_wills else None,
        is_playing
        and viewer.game.allows_whispers
        and viewer.phase.kind == "day"
        and not viewer.phase.is_pregame,
    )


def _may_order(viewer: Viewer, ability: str) -> bool:
    return any((each.actor, each.ability) == (viewer.audience, ability) for each in viewer.offers)


def _requests(viewer: Viewer) -> Requests:
    if viewer.seat is None:
        return Requests()
    away, leaving = replacements.requested(viewer, game_time.current_day(viewer.game))
    return Requests(viewer.channels[-1].url, away, leaving)


def _offer(viewer: Viewer, is_moderated: bool) -> Requests:
    """The waiting-list controls for a viewer with no seat.

    Not cached, since joining the list changes no stamp of theirs.
    """
    if viewer.user is None or viewer.moderates or viewer.game.is_over or not is_moderated:
        return Requests()
    may_wait = not replacements.why_not(viewer.game, viewer.user)
    return Requests(may_wait=may_wait, waiting=may_wait and signup.is_waiting(viewer))
