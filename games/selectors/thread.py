"""Reading a channel."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import access
from games.access import Channel, Viewer
from games.models import PHASE_STATES, Bookmark, Post, ReadMark
from games.selectors import composing, people
from games.selectors.people import Face

PAGE = 50
EDIT_WINDOW = timedelta(minutes=5)


@dataclass(frozen=True)
class Shown:
    number: int
    version: int
    kind: str
    face: Face | None
    title: str
    html: SafeString
    at: datetime
    phase_kind: str
    is_mine: bool
    edited: bool
    editable: bool
    hidden: bool
    void: bool
    bookmarked: bool
    has_count: bool  # it was made in the game thread, by day

    @property
    def page(self) -> int:
        return page_of(self.number)


class Window(NamedTuple):
    """What an open page holds of a channel."""

    first: int
    last: int
    version: int  # the channel's latest change when it was drawn
    follows: int  # 1 on the last page, which takes in new posts


@dataclass(frozen=True)
class Page:
    posts: list[Shown]
    number: int
    pages: int
    window: Window
    first_unread: int | None
    last: int


@dataclass(frozen=True)
class Tab:
    channel: Channel
    url: str
    unread: int


def address(viewer: Viewer, channel: Channel) -> str:
    slug = viewer.game.slug
    return reverse("game", args=[slug, channel.handle] if channel.handle else [slug])


def last_number(viewer: Viewer, channel: Channel) -> int:
    return int(access.posts(viewer, channel).aggregate(last=Max("number"))["last"] or 0)


def page_of(number: int) -> int:
    return (max(number, 1) - 1) // PAGE + 1


def _read(viewer: Viewer) -> dict[str, int]:
    if viewer.user is None:
        return {}
    marks = ReadMark.objects.filter(game=viewer.game, user=viewer.user)
    return dict(marks.values_list("channel", "number"))


def _last_numbers(viewer: Viewer) -> dict[str, int]:
    """One look in the index for each channel. Grouping by channel would walk every post."""
    keys = [channel.key for channel in viewer.channels]
    one = "(SELECT MAX(number) FROM games_post WHERE game_id = %s AND channel = %s)"
    with connection.cursor() as cursor:
        values = [value for key in keys for value in (viewer.game.pk, key)]
        cursor.execute("SELECT " + ", ".join([one] * len(keys)), values)
        return {key: last for key, last in zip(keys, cursor.fetchone(), strict=True) if last}


def tabs(viewer: Viewer, current: Channel | None = None) -> list[Tab]:
    last, read = _last_numbers(viewer), _read(viewer)
    return [
        Tab(
            channel,
            address(viewer, channel),
            last.get(channel.key, 0) - read.get(channel.key, 0) if viewer.user else 0,
        )
        for channel in viewer.channels
        # A moderator has a line to every seat: list only those in use.
        if not (viewer.moderates and channel.is_line) or channel.key in last or channel == current
    ]


def page(viewer: Viewer, channel: Channel, number: int | None, now: datetime) -> Page:
    """With no `number`: the page with the viewer's first unread post, or else the last."""
    posts = access.posts(viewer, channel)
    # Read first: a post that lands meanwhile is then fetched again by the poll, not missed.
    version = posts.aggregate(last=Max("version"))["last"] or 0
    last = last_number(viewer, channel)
    read = _read(viewer).get(channel.key, 0) if viewer.user else last
    unread = read + 1 if read < last else None
    pages = page_of(last)
    number = min(number or page_of(unread or last), pages)
    window = Window(
        (number - 1) * PAGE + 1, min(number * PAGE, last), version, int(number == pages)
    )
    wanted = posts.filter(number__range=(window.first, window.last))
    return Page(show(viewer, channel, wanted, now), number, pages, window, unread, last)


def changed(
    viewer: Viewer, channel: Channel, seen: Window, now: datetime
) -> tuple[list[Shown], Window]:
    """What is new or altered in an open page's window, and the window that it then holds."""
    posts = access.posts(viewer, channel).filter(version__gt=seen.version, number__gte=seen.first)
    found = show(
        viewer, channel, posts if seen.follows else posts.filter(number__lte=seen.last), now
    )
    return found, seen._replace(
        last=max([seen.last, *(post.number for post in found)]),
        version=max([seen.version, *(post.version for post in found)]),
    )


def show(viewer: Viewer, channel: Channel, posts: QuerySet[Post], now: datetime) -> list[Shown]:
    faces = {seat.pk: people.face(viewer.game, seat) for seat in viewer.game.roster.values()}
    base = address(viewer, channel)
    whole = posts.select_related("phase", "author").order_by("number")
    rows = list(whole.defer("source", "plain", "words", *PHASE_STATES))
    kept = _bookmarked(viewer, rows)
    return [
        Shown(
            post.number,
            post.version,
            post.kind,
            faces[post.seat_id] if post.seat_id else _author(post),
            post.title,
            _html(post, base) if viewer.moderates or not post.hidden else SafeString(),
            post.at,
            post.phase.kind,
            _is_mine(viewer, post),
            post.edited_at is not None,
            _is_mine(viewer, post) and not why_not_editable(viewer, channel, post, now),
            post.hidden,
            post.void,
            post.pk in kept,
            channel.is_thread and post.phase.kind == "day",
        )
        for post in rows
    ]


def _bookmarked(viewer: Viewer, posts: list[Post]) -> set[int]:
    if viewer.user is None:
        return set()
    mine = Bookmark.objects.filter(user=viewer.user, post__in=[post.pk for post in posts])
    return set(mine.values_list("post", flat=True))


def _html(post: Post, base: str) -> SafeString:
    """A quote links back by a relative address, which must hold on whichever page shows it."""
    return SafeString(post.html.replace('<cite><a href="posts/', f'<cite><a href="{base}posts/'))


def _author(post: Post) -> Face | None:
    user = post.author
    return Face("", user.username, user.avatar_url, user.pronouns, is_bot=False) if user else None


def signature(post: Post) -> str:
    """Whose words a quote of this post is."""
    return str(post.seat or post.author or post.title or _("The site"))


def _is_mine(viewer: Viewer, post: Post) -> bool:
    written = post.kind not in (Post.Kind.REPORT, Post.Kind.NOTICE)
    return written and viewer.user is not None and post.author_id == viewer.user.pk


def why_not_editable(viewer: Viewer, channel: Channel, post: Post, now: datetime) -> str:
    if not _is_mine(viewer, post) or post.hidden:
        return _("You can edit only your own posts.")
    if not (viewer.game.allows_edits or viewer.moderates):
        return _("This game does not allow edits.")
    if post.ballot:
        return _("A post with a vote in it cannot be edited.")
    if now - post.at > EDIT_WINDOW or post.phase_id != viewer.phase.pk:
        return _("A post can be edited for five minutes, and only within its phase.")
    return composing.why_closed(viewer, channel, now)


def readership(viewer: Viewer, channel: Channel) -> str:
    """Who will read what is written here."""
    if channel.is_thread:
        return _("Everyone will read this.")
    mine = viewer.seat.key if viewer.seat else None
    others = ", ".join(viewer.game.names[key] for key in channel.members if key != mine)
    if channel.is_line and not others:
        return _("Only the moderators will read this.")
    if channel.is_line:
        return _("Only %(names)s and the moderators will read this.") % {"names": others}
    if not others:
        return _("For now, only you and the moderators can read this. It opens to all at the end.")
    return _("Only %(names)s and the moderators can read this until the game ends.") % {
        "names": others
    }


def revisions(post: Post) -> list[tuple[datetime, SafeString]]:
    earlier = [(revision.at, SafeString(revision.html)) for revision in post.revisions.all()]
    return [*earlier, (post.edited_at or post.at, SafeString(post.html))]
