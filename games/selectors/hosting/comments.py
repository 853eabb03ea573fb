"""A thread of comments, a page at a time."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.paginator import Page, Paginator
from django.utils.safestring import SafeString

from games.access.discussions import Discussion
from games.models import Comment
from mafia_site.accounts.deletion import FORMER_NAME
from mafia_site.accounts.models import User

LATEST, PAGE = 20, 50


@dataclass(frozen=True)
class Shown:
    """It never says whether its author has joined, which under aliases may be a secret."""

    number: int
    name: str
    avatar_url: str
    html: SafeString
    is_removed: bool
    at: datetime


@dataclass(frozen=True)
class Thread:
    url: str
    comments: list[Shown]
    is_open: bool
    presides: bool
    takes_reports: bool
    page: Page[Any] | None = None  # of numbers; none where only the latest are shown

    @property
    def has_earlier(self) -> bool:
        return self.page is None and bool(self.comments) and self.comments[0].number > 1


def _shown(comment: Comment) -> Shown:
    author = comment.author
    return Shown(
        comment.number,
        author.username if author else FORMER_NAME,
        author.avatar_url if author else "",
        SafeString("" if comment.is_removed else comment.html),
        comment.is_removed,
        comment.at,
    )


def _thread(found: Discussion, most: int, page: Page[Any] | None = None) -> Thread:
    rows = found.comments.select_related("author").defer("source").order_by("-number")
    if page is not None:
        rows = rows.filter(number__range=(page.start_index(), page.end_index()))
    shown = [_shown(each) for each in rows[:most]][::-1]
    takes_reports = found.user is not None and not found.is_review
    return Thread(found.url, shown, found.is_open, found.presides, takes_reports, page)


def latest(found: Discussion) -> Thread:
    return _thread(found, LATEST)


def page(found: Discussion, number: str | None) -> Thread:
    """The last page, unless another is asked for."""
    pages = Paginator(range(found.comments.count()), PAGE)
    return _thread(found, PAGE, pages.get_page(number or pages.num_pages))


def written_by(user: User) -> list[dict[str, object]]:
    """For a member's own data."""
    rows = Comment.objects.filter(author=user).order_by("pk")
    fields = ("game__slug", "draft__slug", "is_review", "number", "at", "source")
    names = ("game", "setup", "review", "number", "at", "text")
    return [dict(zip(names, row, strict=True)) for row in rows.values_list(*fields)]
