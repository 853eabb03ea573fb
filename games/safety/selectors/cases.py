"""Complaints, warnings and bans, as one administrator may read them."""

from dataclasses import dataclass
from datetime import datetime

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.access import channel_handle
from games.models import Game
from games.safety import access
from games.safety.models import Complaint
from mafia_site.accounts.deletion import FORMER_NAME
from mafia_site.accounts.models import User

PER_PAGE = 25
LATEST = 20  # of each kind, in a member's history
Kind = Complaint.Kind


@dataclass(frozen=True)
class Link:
    text: str
    url: str = ""


@dataclass(frozen=True)
class Case:
    url: str
    headline: str
    reason: str
    at: datetime
    text: str
    avatar_url: str
    place: Link | None
    accused: Link | None  # None if the account is a secret, or is gone
    is_whole: bool
    reporter: Link | None
    words: str
    step_in_url: str
    kind: str
    outcome: str
    settled_by: str
    ban_waits: bool
    ban_would_wait: bool


@dataclass(frozen=True)
class Line:
    """One thing in a member's history."""

    at: datetime
    title: Link
    text: str = ""
    by: str = ""
    until: datetime | None = None
    ended_at: datetime | None = None


def headline(complaint: Complaint) -> str:
    wording: dict[str, str] = {
        Kind.POST: _("A post by %s"),
        Kind.COMMENT: _("A sign-up comment by %s"),
        Kind.PROFILE: _("The profile of %s"),
        Kind.MEMBER: _("The conduct of %s"),
    }
    return wording[complaint.kind] % complaint.name


def ban_would_wait(complaint: Complaint) -> bool:
    """A ban shows on other pages and in other games, so one during the game would unmask a seat."""
    return complaint.is_masked and complaint.game is not None and not complaint.game.is_over


def case(administrator: User, complaint: Complaint) -> Case:
    whole, game = access.is_whole(complaint), complaint.game
    is_own = complaint.accused_id == administrator.pk  # They are the only administrator.
    return Case(
        reverse("admin_complaint", args=[complaint.key]),
        headline(complaint),
        complaint.get_reason_display(),
        complaint.at,
        complaint.text,
        reverse("admin_complaint_avatar", args=[complaint.key]) if complaint.avatar else "",
        _place(complaint),
        _account(access.accused(complaint)),
        whole,
        (_account(complaint.reporter) or Link(FORMER_NAME)) if whole and not is_own else None,
        complaint.words if whole else "",
        reverse("take_over", args=[game.slug]) if game and not whole else "",
        complaint.kind,
        complaint.get_outcome_display() if _may_know_outcome(complaint) else _("Dealt with"),
        str(complaint.settled_by or ""),
        whole and complaint.outcome == Complaint.Outcome.BAN_WAITS,
        whole and ban_would_wait(complaint),
    )


def _may_know_outcome(complaint: Complaint) -> bool:
    # Only a person can be warned or banned, and which aliases are bots is a secret.
    return not complaint.outcome or access.is_whole(complaint) or not complaint.is_masked


def _account(member: User | None) -> Link | None:
    return Link(member.username, reverse("admin_member", args=[member.pk])) if member else None


def _place(complaint: Complaint) -> Link | None:
    game, post, comment = complaint.game, complaint.post, complaint.comment
    if comment and (its_game := comment.game):
        if its_game.visibility != Game.Visibility.PUBLIC:
            return Link(_("A game by invitation"))
        return Link(its_game.title, reverse("signup_thread", args=[its_game.slug]))
    if game is None:
        return None
    if game.visibility != Game.Visibility.PUBLIC and game.is_over:
        return Link(game.title)  # They may not be able to open it.
    if post is None:
        return Link(game.title, game.url)
    handle = channel_handle(game, post.channel)
    where = {"slug": game.slug, "post": post.number, **({"handle": handle} if handle else {})}
    text = _("%(game)s, private post %(post)d") if handle else _("%(game)s, post %(post)d")
    return Link(text % {"game": game.title, "post": post.number}, reverse("post", kwargs=where))


def _loaded(complaints: QuerySet[Complaint]) -> QuerySet[Complaint]:
    related = complaints.select_related(
        "game", "post", "comment__game", "accused", "reporter", "settled_by"
    )
    return related.defer("game__stored_state", "post__source", "post__html", "post__plain")


def queue(administrator: User, page: str | None) -> tuple[Page[Complaint], list[Case]]:
    found = Paginator(_loaded(access.waiting(administrator)), PER_PAGE).get_page(page)
    return found, [case(administrator, each) for each in found]


def history(administrator: User, member: User) -> list[Line]:
    """The latest complaints about a member, and their warnings and bans. Newest first."""
    complaints = _loaded(access.complaints_about(administrator, member)).reverse()
    warnings = access.warnings(administrator, member).select_related("by").order_by("-pk")
    lines = [
        Line(ban.at, Link(_("Ban")), ban.reason, str(ban.by or ""), ban.until, ban.ended_at)
        for ban in member.bans.select_related("by").order_by("-pk")[:LATEST]
    ]
    lines += [
        Line(each.at, Link(_("Warning")), each.text, str(each.by or ""))
        for each in warnings[:LATEST]
    ]
    for complaint in complaints[:LATEST]:
        each = case(administrator, complaint)
        title = Link(_("Report: %s") % each.reason, each.url)
        text = f"{each.headline} · {each.outcome or _('Waiting')}"
        lines.append(Line(each.at, title, text))
    return sorted(lines, key=lambda line: line.at, reverse=True)
