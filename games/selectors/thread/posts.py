"""Posts, as one viewer sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.access import Channel, Viewer
from games.models import Post, Tenure, side_channels
from games.models.side_channels import PAIR, WHISPER
from games.selectors.play import people
from games.selectors.play.people import Face
from games.selectors.thread import composing, reactions
from games.selectors.thread.reactions import Standing, Tally
from mafia_site import sql
from mafia_site.accounts.models import User

PAGE = 50
MOST_NEWS = 4 * PAGE
EDIT_WINDOW = timedelta(minutes=5)
_STRETCH = """
    SELECT post.id, post.number, version, post.kind, seat_id, author_id, title, html, at,
        edited_at, phase_id, phase.kind, ballot, hidden, void, by_bot, nameless, orders,
        reactions, text_version
    FROM games_post AS post JOIN games_phase AS phase ON phase.id = phase_id
    WHERE post.game_id = %s AND channel = %s AND {} ORDER BY post.number LIMIT %s"""
_BOUNDS = {
    "number__gte": "post.number >= %s",
    "number__lte": "post.number <= %s",
    "version__gt": "version > %s",
}


class _Stored(NamedTuple):
    """Named as the ORM names them, and in the order of `_STRETCH`."""

    pk: int
    number: int
    version: int
    kind: str
    seat: int | None
    author: int | None
    title: str
    html: str
    at: datetime
    edited_at: datetime | None
    phase: int
    phase__kind: str
    ballot: str
    hidden: bool
    void: bool
    by_bot: bool | None
    nameless: bool | None
    orders: object  # None unless it gave some
    reactions: Standing | str | None
    text_version: int | None


class Shown(NamedTuple):
    number: int
    version: int
    kind: str
    face: Face | None
    title: str
    html: SafeString
    at: datetime
    phase_kind: str
    edited: bool
    hidden: bool
    void: bool
    has_count: bool  # it was made in the game thread, by day
    nameless: bool = False
    takes_reactions: bool = False
    reactions: tuple[Tally, ...] = ()
    own_reactions: str = ""  # the reader's emoji, run together
    member: str = ""  # which holder of a shared seat wrote it, if the reader may know
    is_mine: bool = False
    editable: bool = False
    bookmarked: bool = False

    @property
    def page(self) -> int:
        return page_of(self.number)


class Row(NamedTuple):
    """A post as every reader sees it, plus the fields that `for_reader` needs to personalise it."""

    shown: Shown
    pk: int
    writer: int | None  # the account, which an alias hides
    phase: int
    has_vote: bool
    text_version: int  # later versions changed only its reactions
    reactors: Mapping[str, str]  # see `reactions.by_reactor`
    shared_seat: str  # the key of its seat, if two hold that or once did


class Rows(list[Row]):
    @property
    def size(self) -> int:
        return sum(1024 + 2 * len(row.shown.html) + 256 * len(row.reactors) for row in self)


def page_of(number: int) -> int:
    return (max(number, 1) - 1) // PAGE + 1


def stretch(viewer: Viewer, channel: Channel, **which: int) -> Rows:
    """A channel's posts, within some of `_BOUNDS`. At most `MOST_NEWS + 1` are returned."""
    # Each web process reads this after every post. Through the ORM it was 8% of a rush's CPU.
    query = _STRETCH.format(" AND ".join(_BOUNDS[name] for name in which))
    found = sql.rows(query, [viewer.game.pk, channel.key, *which.values(), MOST_NEWS + 1])
    return _rows(viewer, channel, [*map(_Stored._make, found)])


def fetch(viewer: Viewer, channel: Channel, posts: QuerySet[Post]) -> Rows:
    found = posts.order_by("number").values_list(*_Stored._fields)
    return _rows(viewer, channel, [*map(_Stored._make, found)])


def _rows(viewer: Viewer, channel: Channel, found: Sequence[_Stored]) -> Rows:
    paired = {each.shared_seat for each in side_channels.of(viewer.game, PAIR)}
    shared = {s.pk: key for key, s in viewer.game.roster.items() if s.is_shared or key in paired}
    takes_reactions = not reactions.why_none(viewer, channel)
    given = {
        post.pk: reactions.standing(post.reactions)
        for post in found
        if post.reactions and takes_reactions and not post.hidden
    }
    authors = {post.author for post in found if post.author and not post.seat}
    faces = faces_of(viewer, authors | reactions.accounts(given.values()))
    seats = {seat.pk: faces[key] for key, seat in viewer.game.roster.items()}
    mask = None if viewer.sees_every_name else Face("", composing.no_name(), "", "", is_bot=False)

    def writer(post: _Stored) -> Face | None:
        if post.nameless and mask:
            return mask
        if post.seat:
            return _as_written(viewer, seats[post.seat], post)
        return faces.get(f"{reactions.MEMBER}{post.author}")

    # A quote's link is stored as a relative URL. Make it absolute, so that it works on any page.
    cited = '<cite><a href="posts/', f'<cite><a href="{channel.url}posts/'
    return Rows(
        Row(
            Shown(
                post.number,
                post.version,
                post.kind,
                writer(post),
                post.title,
                SafeString(post.html.replace(*cited)),
                post.at.replace(tzinfo=UTC),  # Plain SQL on SQLite leaves the zone out.
                post.phase__kind,
                post.edited_at is not None,
                post.hidden,
                post.void,
                channel.is_thread and post.phase__kind == "day",
                bool(post.nameless),
                takes_reactions and not post.hidden,
                reactions.tallies(given[post.pk], faces, mask) if post.pk in given else (),
            ),
            post.pk,
            None if post.kind in (Post.Kind.REPORT, Post.Kind.NOTICE) else post.author,
            post.phase,
            bool(post.ballot or post.orders),
            post.text_version or post.version,
            reactions.by_reactor(given.get(post.pk, {})),
            shared.get(post.seat or 0, ""),
        )
        for post in found
    )


def _as_written(viewer: Viewer, face: Face, post: _Stored) -> Face:
    """The seat's face, with the Bot badge only if a bot wrote this post, whoever has the
    seat now.
    """
    by_bot = face.is_bot and post.author is None if post.by_bot is None else post.by_bot
    by_bot = by_bot and not people.is_masked(viewer.game)
    return face if by_bot == face.is_bot else replace(face, is_bot=by_bot)


def faces_of(viewer: Viewer, accounts: set[int]) -> dict[str, Face]:
    """The faces of every seat and of these members, keyed as `reactions.reactor` names them."""
    return people.faces(viewer.game) | {
        f"{reactions.MEMBER}{user.pk}": Face(
            "", user.username, user.avatar_url, user.pronouns, is_bot=False
        )
        for user in (User.objects.filter(pk__in=accounts) if accounts else ())
    }


def for_reader(viewer: Viewer, channel: Channel, rows: Sequence[Row], now: datetime) -> list[Shown]:
    reader, kept = viewer.user and viewer.user.pk, _bookmarked(viewer, rows)
    reactor, holders = reactions.reactor(viewer), _holders_who_wrote(viewer, rows)
    shown = []
    for row in rows:
        post = row.shown
        if post.hidden and not viewer.moderates:
            post = post._replace(html=SafeString())
        if reader and row.writer == reader:
            editable = _is_recent(viewer, row, now) and not _why_fixed(viewer, channel, row, now)
            post = post._replace(is_mine=True, editable=editable)
        if reactor in row.reactors:
            post = post._replace(own_reactions=row.reactors[reactor])
        if row.pk in holders:
            post = post._replace(member=holders[row.pk])
        shown.append(post._replace(bookmarked=True) if row.pk in kept else post)
    return shown


def show(viewer: Viewer, channel: Channel, posts: QuerySet[Post], now: datetime) -> list[Shown]:
    return for_reader(viewer, channel, fetch(viewer, channel, posts), now)


def one(viewer: Viewer, channel: Channel, post: Post, now: datetime) -> Shown:
    return show(viewer, channel, Post.objects.filter(pk=post.pk), now)[0]


def _holders_who_wrote(viewer: Viewer, rows: Sequence[Row]) -> dict[int, str]:
    """By post, the member who wrote it for a shared seat, where the viewer may know."""
    knows_all = viewer.moderates or viewer.game.is_over
    own = viewer.seat.key if viewer.seat else None
    written = {
        row.pk: row.writer
        for row in rows
        if row.shared_seat and row.writer and (knows_all or row.shared_seat == own)
    }
    if not written:
        return {}
    members = User.objects.filter(pk__in=set(written.values()))
    # A replacement is not told whom it follows.
    if not knows_all and people.is_masked(viewer.game):
        present = Tenure.objects.filter(seat=viewer.seat, until=None)
        members = members.filter(pk__in=present.values("user"))
    names = dict(members.values_list("pk", "username"))
    return {post: names[writer] for post, writer in written.items() if writer in names}


def _bookmarked(viewer: Viewer, rows: Sequence[Row]) -> set[int]:
    if viewer.user is None or not rows:
        return set()
    # A channel's posts are written under its game's lock, so their keys are in order.
    mine = "SELECT post_id FROM games_bookmark WHERE user_id = %s AND post_id BETWEEN %s AND %s"
    return {post for [post] in sql.rows(mine, [viewer.user.pk, rows[0].pk, rows[-1].pk])}


def why_not_editable(viewer: Viewer, channel: Channel, post: Post, now: datetime) -> str:
    [row] = fetch(viewer, channel, Post.objects.filter(pk=post.pk))
    return _why_fixed(viewer, channel, row, now)


def _is_recent(viewer: Viewer, row: Row, now: datetime) -> bool:
    return now - row.shown.at <= EDIT_WINDOW and row.phase == viewer.phase.pk


def _why_fixed(viewer: Viewer, channel: Channel, row: Row, now: datetime) -> str:
    if viewer.user is None or row.writer != viewer.user.pk or row.shown.hidden:
        return _("You can edit only your own posts.")
    if not (viewer.game.allows_edits or viewer.moderates):
        return _("This game does not allow edits.")
    if channel.kind == WHISPER:  # An edit would be a whisper that the table did not see.
        return _("A whisper cannot be edited.")
    if row.has_vote:
        return _("A post with a vote in it cannot be edited.")
    if not _is_recent(viewer, row, now):
        return _("A post can be edited for five minutes, and only within its phase.")
    return composing.why_closed(viewer, channel, now)


def signature(post: Post) -> str:
    """The name that a quote of this post is attributed to.

    A nameless post stays so even for those who know better, since their quote is read by others.
    """
    if post.nameless:
        return composing.no_name()
    return str(post.seat or post.author or post.title or _("The site"))


def revisions(post: Post) -> list[tuple[datetime, SafeString]]:
    earlier = [(revision.at, SafeString(revision.html)) for revision in post.revisions.all()]
    return [*earlier, (post.edited_at or post.at, SafeString(post.html))]
