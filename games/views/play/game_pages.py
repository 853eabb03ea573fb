"""The game page, and the pages beside it."""

import re
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from games import access, markup, setups
from games.access import Channel, Viewer, spectating
from games.forms.play import move_forms
from games.forms.play.move_forms import number
from games.narration import rulebook
from games.selectors.hosting import casts, link_preview, signup, summary
from games.selectors.moderating import log
from games.selectors.play import game_page, people
from games.selectors.play.order_sheet import Attempt
from games.selectors.theme import voice
from games.selectors.thread import paging, posts, since
from games.views.replies import show
from mafia_site.accounts.avatars import avatar_response

TABS = ("thread", "role", "votes", "players")
LATE_MARK = re.compile(r"(?P<member>[0-9]{1,18}):(?P<number>[0-9]{1,9}):(?P<address>.+)")


def _carried(request: HttpRequest, name: str) -> str:
    """The start of a query string that carries over this request's `name` and `as` parameters."""
    kept = {each: request.GET[each] for each in (name, "as") if each in request.GET}
    return f"{urlencode(kept)}&" if kept else ""


def late_mark(request: HttpRequest) -> paging.LateMark | None:
    """Read the cookie that `thread.js` writes. It is ignored if it is another member's."""
    found = LATE_MARK.fullmatch(request.COOKIES.get("read", ""))
    if found and int(found["member"]) == request.user.pk:
        return paging.LateMark(found["address"], int(found["number"]))
    return None


def draw(
    request: HttpRequest,
    viewer: Viewer,
    channel: Channel,
    attempt: Attempt | None = None,
    **context: Any,
) -> HttpResponse:
    now, tab = timezone.now(), context.pop("tab", request.GET.get("tab"))
    tab = tab if tab in TABS and (viewer.seat or tab != "role") else "thread"
    usual = "votes" if viewer.phase.kind == "day" else "role" if viewer.seat else "players"
    if viewer.phase.is_pregame:
        usual = "role" if viewer.seat else "players"
    paging.take_as_read(viewer, late_mark(request))
    shown = paging.page(viewer, channel, number(request.GET, "page") or None, now)
    unread = shown.first_unread if channel.is_thread and "page" not in request.GET else None
    return show(
        request,
        viewer,
        "game",
        channel=channel,
        thread=shown,
        since=since.since(viewer, unread - 1, shown.last) if unread else None,
        panels=game_page.panels(viewer, channel, now, attempt),
        tab=tab,
        tab_query=_carried(request, "page"),
        page_query=_carried(request, "tab"),
        side=tab if tab != "thread" else "players" if viewer.game.is_over else usual,
        **context,
    )


@require_safe
def game(request: HttpRequest, slug: str, handle: str = "") -> HttpResponse:
    viewer = access.reader(request, slug, started=False)
    if viewer.game.phase is None:
        if handle:
            raise Http404
        sheet = signup.sheet(viewer)
        preview = link_preview.of(viewer, len(sheet.joined))
        return show(request, viewer, "signup", sheet=sheet, link_preview=preview)
    if handle == spectating.HANDLE and viewer.may_spectate:
        return redirect("spectate", slug)
    channel, text = access.channel(viewer, handle), ""
    if quoted := number(request.GET, "quote"):
        post = access.post(viewer, channel, quoted)
        text = markup.quote(posts.signature(post), post.number, post.source)
    # A long order sheet links to its later forms, and such a link names the ability to open.
    asked = (
        Attempt(move_forms.order(request.GET, viewer.audience), "")
        if "ability" in request.GET
        else None
    )
    return draw(request, viewer, channel, asked, text=text)


def post_address(viewer: Viewer, channel: Channel, post: int, **query: str) -> str:
    where = urlencode({"page": str(posts.page_of(post)), **query})
    return f"{channel.url}?{where}#post-{post}"


@require_safe
def permalink(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    viewer = access.reader(request, slug)
    borrowed = {"as": request.GET["as"]} if viewer.borrowed else {}
    return redirect(post_address(viewer, access.channel(viewer, handle), post, **borrowed))


@require_safe
def revisions(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    viewer = access.started(request, slug)
    channel = access.channel(viewer, handle)
    found = posts.revisions(access.post(viewer, channel, post))
    back = post_address(viewer, channel, post)
    return show(request, viewer, "thread/revisions", revisions=found, number=post, back=back)


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.reader(request, slug, started=False)
    found = viewer.game
    rules = (found.definition, found.switches, found.options)
    if casts.is_closed(viewer):
        book = rulebook.closed(*rules)
    else:
        whole = viewer.sees_all
        book = rulebook.write(*rules, whole=whole, in_play=casts.in_play(viewer))
    return show(
        request,
        viewer,
        "rules",
        book=book,
        voice=voice.of(found),
        catalogue=found.setup_key if found.setup_key in setups.builtin_ids() else "",
        terms=summary.terms(found),
        cast=casts.listing(viewer),
        phrases=[] if found.allows_claims else found.forbidden_phrases,
        secret_hash=found.secret_hash,
        invitation=signup.invitation(viewer),
    )


@require_safe
def profiles(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.reader(request, slug)
    may_complain = viewer.user is not None and not viewer.game.anonymous  # The site invents those.
    return show(
        request, viewer, "profiles", portraits=people.portraits(viewer), may_complain=may_complain
    )


@require_safe
def seat_avatar(request: HttpRequest, slug: str, seat: int) -> HttpResponseBase:
    return avatar_response(
        access.seat(access.started(request, slug), seat).profile.get("avatar", "")
    )


@require_safe
def moderators_log(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.insider(request, slug)
    return show(request, viewer, "log", acts=log.acts(viewer))
