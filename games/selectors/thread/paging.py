"""Reading a channel: its pages, what is new on them, and how far the viewer has read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q

from games.access import Channel, Viewer
from games.live import game_cache
from games.models import THREAD, Game, Post
from games.models.side_channels import INFORMED_TALK, PAIR, SPECTATORS
from games.selectors.thread import posts
from games.selectors.thread.posts import MOST_NEWS, PAGE, Rows, Shown, page_of
from mafia_site import sql

LATEST = 4  # pages at most this many changes behind share one query


class End(NamedTuple):
    """A channel's highest post number and version, or 0."""

    last: int
    version: int


class Window(NamedTuple):
    """The range of a channel's posts that an open page is showing."""

    first: int
    last: int
    version: int  # the page has every change up to this version
    follows: int  # 1 on the last page, which takes in new posts

    def lacks(self, post: Shown) -> bool:
        is_within = self.first <= post.number and (self.follows or post.number <= self.last)
        return bool(is_within) and post.version > self.version


class LateMark(NamedTuple):
    """How far the viewer read on the page that they just left.

    It comes with the next request, because the request that stores it may arrive later.
    """

    address: str  # of the channel
    number: int


class Place(NamedTuple):
    number: int
    pages: int


@dataclass(frozen=True)
class Page:
    posts: list[Shown]
    place: Place
    window: Window
    first_unread: int | None
    last: int


@dataclass(frozen=True)
class News:
    altered: list[Shown]
    reacted_to: list[Shown]  # only their reactions have changed
    added: list[Shown]
    window: Window
    has_shared_seat: bool  # among the writers of `added`


@dataclass(frozen=True)
class Tab:
    channel: Channel
    unread: int


def ends(game: Game, channels: Sequence[str]) -> dict[str, End]:
    """Each channel's `End`, by two index look-ups each. `GROUP BY` would scan every post."""
    where = "FROM games_post WHERE game_id = %s AND channel = %s"
    one = f"SELECT %s, (SELECT MAX(number) {where}), (SELECT MAX(version) {where})"
    values = [value for key in channels for value in (key, game.pk, key, game.pk, key)]
    found = sql.rows(" UNION ALL ".join([one] * len(channels)), values)
    return {key: End(last or 0, version or 0) for key, last, version in found}


@game_cache.for_everyone
def _public_end(viewer: Viewer) -> End:
    return ends(viewer.game, [THREAD])[THREAD]


@game_cache.for_one
def _private_ends(viewer: Viewer) -> dict[str, End]:
    keys = [channel.key for channel in viewer.channels if not channel.is_thread]
    return ends(viewer.game, keys) if keys else {}


def _end(viewer: Viewer, channel: Channel) -> End:
    return _public_end(viewer) if channel.is_thread else _private_ends(viewer)[channel.key]


def last_number(viewer: Viewer, channel: Channel) -> int:
    return _end(viewer, channel).last


def take_as_read(viewer: Viewer, mark: LateMark | None) -> None:
    """Apply a `LateMark` to the viewer for this request only. Another request stores it."""
    if mark is None:
        return
    for channel in viewer.channels:
        if viewer.user and channel.url == mark.address:
            stored = viewer.read_marks.get(channel.key, 0)
            read = min(mark.number, last_number(viewer, channel))
            viewer.read_marks[channel.key] = max(stored, read)


def count_unread(viewer: Viewer, spans: Mapping[str, tuple[int, int]]) -> Counter[str]:
    """Count unread posts by channel, leaving out the viewer's own.

    `spans` has each channel's last read post and last post.
    """
    unread = +Counter({key: last - read for key, (read, last) in spans.items()})
    if not (unread and viewer.user):
        return unread
    where = [Q(channel=key, number__gt=spans[key][0]) for key in unread]
    own = Post.objects.filter(reduce(or_, where), game=viewer.game, author=viewer.user)
    return unread - Counter(own.values_list("channel", flat=True))


def tabs(viewer: Viewer, current: Channel | None = None) -> list[Tab]:
    every, read = {THREAD: _public_end(viewer), **_private_ends(viewer)}, viewer.read_marks
    others = [each.key for each in viewer.channels if viewer.user and each != current]
    unread = count_unread(viewer, {key: (read.get(key, 0), every[key].last) for key in others})
    return [
        Tab(channel, unread.get(channel.key, 0))
        for channel in viewer.channels
        for last in [every[channel.key].last]
        if last or channel == current or is_listed_when_empty(viewer, channel)
    ]


def is_listed_when_empty(viewer: Viewer, channel: Channel) -> bool:
    """Moderators have a line to every seat, and both channels of spectators, in every game."""
    if channel.key in (SPECTATORS, INFORMED_TALK):
        return channel.can_post and not viewer.moderates
    if channel.kind == PAIR:
        return channel.can_post and viewer.seat is not None
    return not (viewer.moderates and channel.is_line)


@game_cache.for_everyone
def _public_rows(viewer: Viewer, /, **which: int) -> Rows:
    return posts.stretch(viewer, viewer.thread, **which)


def _rows(viewer: Viewer, channel: Channel, **which: int) -> Rows:
    if channel.is_thread:
        return _public_rows(viewer, **which)
    return posts.stretch(viewer, channel, **which)


def page(viewer: Viewer, channel: Channel, number: int | None, now: datetime) -> Page:
    """Page `number`; by default the page with the viewer's first unread post, or else the last."""
    last, version = _end(viewer, channel)
    read = viewer.read_marks.get(channel.key, 0) if viewer.user else last
    unread, pages = read + 1 if read < last else None, page_of(last)
    number = min(number or page_of(unread or last), pages)
    first, upto = (number - 1) * PAGE + 1, min(number * PAGE, last)
    rows = _rows(viewer, channel, number__gte=first, number__lte=upto)
    # Take the lower version, so that the poll fetches any change made between the two reads.
    version = min(version, max((row.shown.version for row in rows), default=0))
    window = Window(first, upto, version, int(number == pages))
    shown = posts.for_reader(viewer, channel, rows, now)
    for post in shown:
        if post.is_mine and post.number == unread:
            unread = unread + 1 if unread < last else None
    return Page(shown, Place(number, pages), window, unread, last)


def news(viewer: Viewer, channel: Channel, seen: Window, now: datetime) -> News | None:
    """The new and changed posts in an open page's window. None if so many that it should reload."""
    lately = _end(viewer, channel).version - LATEST
    if seen.version >= lately:  # true of most pages, which then share one query
        rows = _rows(viewer, channel, version__gt=lately)
    else:
        upto = {} if seen.follows else {"number__lte": seen.last}
        rows = _rows(viewer, channel, version__gt=seen.version, number__gte=seen.first, **upto)
    if len(rows) > MOST_NEWS:
        return None
    rows = Rows(row for row in rows if seen.lacks(row.shown))
    found = posts.for_reader(viewer, channel, rows, now)
    rewritten = {row.shown.number for row in rows if row.text_version > seen.version}
    held = [post for post in found if post.number <= seen.last]
    return News(
        [post for post in held if post.number in rewritten],
        [post for post in held if post.number not in rewritten],
        [post for post in found if post.number > seen.last],
        seen._replace(
            last=max([seen.last, *(post.number for post in found)]),
            version=max([seen.version, *(post.version for post in found)]),
        ),
        any(row.shared_seat for row in rows if row.shown.number > seen.last),
    )
