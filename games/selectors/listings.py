"""Posts picked out from every channel that the viewer may read, newest first."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from games import access
from games.access import Channel, Viewer
from games.models import Post
from games.selectors import thread

PAGE = 20


@dataclass(frozen=True)
class Found:
    channel: Channel
    base: str
    posts: list[thread.Shown]  # just the one, as the thread's template takes it


@dataclass(frozen=True)
class Listing:
    found: list[Found]
    total: int
    page: Page[Any]


def readable(viewer: Viewer) -> QuerySet[Post]:
    keys = [channel.key for channel in viewer.channels]
    return Post.objects.filter(game=viewer.game, channel__in=keys, hidden=False)


def mentions(viewer: Viewer) -> QuerySet[Post]:
    posts = readable(viewer)
    return posts.filter(mentions__seat=viewer.seat) if viewer.seat else posts.none()


def bookmarks(viewer: Viewer) -> QuerySet[Post]:
    posts = readable(viewer)
    return posts.filter(bookmarks__user=viewer.user) if viewer.user else posts.none()


def listing(viewer: Viewer, posts: QuerySet[Post], number: int, now: datetime) -> Listing:
    paginator = Paginator(posts.order_by("-pk").values_list("channel", "number"), PAGE)
    page = paginator.get_page(max(number, 1))
    places, found = list(page), {}
    for channel in viewer.channels:
        if numbers := [number for key, number in places if key == channel.key]:
            wanted = access.posts(viewer, channel).filter(number__in=numbers)
            base = thread.address(viewer, channel)
            for post in thread.show(viewer, channel, wanted, now):
                found[channel.key, post.number] = Found(channel, base, [post])
    return Listing([found[place] for place in places], paginator.count, page)
