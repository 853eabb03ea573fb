"""The game page, and the pages beside it."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games import access, markup
from games.access import Channel, Viewer
from games.forms.playing import number
from games.live import token
from games.narration import rulebook
from games.selectors import casts, log, page, people, since, summary, thread
from games.selectors.hosting import signup
from games.selectors.order_sheet import Attempt
from games.views.replies import show
from mafia_site.accounts.avatars import avatar_response

TABS = ("thread", "role", "votes", "players")


def looking(request: HttpRequest, slug: str) -> Viewer:
    """The viewer; or, with `?as=`, the seat whose eyes a moderator has borrowed."""
    viewer = access.viewer(request, slug)
    return access.borrow(viewer, request.GET["as"]) if "as" in request.GET else viewer


def game_page(
    request: HttpRequest,
    viewer: Viewer,
    channel: Channel,
    attempt: Attempt | None = None,
    **context: Any,
) -> HttpResponse:
    now, tab = timezone.now(), context.pop("tab", request.GET.get("tab"))
    tab = tab if tab in TABS and (viewer.seat or tab != "role") else "thread"
    usual = "votes" if viewer.phase.kind == "day" else "role" if viewer.seat else "players"
    shown = thread.page(viewer, channel, number(request.GET, "page") or None, now)
    unread = shown.first_unread if channel.is_thread and "page" not in request.GET else None
    return show(
        request,
        viewer,
        "game",
        channel=channel,
        base=thread.address(viewer, channel),
        thread=shown,
        since=since.since(viewer, unread - 1, shown.last) if unread else None,
        panels=page.panels(viewer, channel, now, attempt),
        tab=tab,
        side=tab if tab != "thread" else "players" if viewer.game.is_over else usual,
        **context,
    )


@require_safe
def game(request: HttpRequest, slug: str, handle: str = "") -> HttpResponse:
    viewer = looking(request, slug)
    if viewer.game.phase is None:
        if handle:
            raise Http404
        return show(request, viewer, "signup", sheet=signup.sheet(viewer))
    channel, text = access.channel(viewer, handle), ""
    if quoted := number(request.GET, "quote"):
        post = access.post(viewer, channel, quoted)
        text = markup.quote(thread.signature(post), post.number, post.source)
    return game_page(request, viewer, channel, text=text)


def stale_page(
    request: HttpRequest, viewer: Viewer, *, until_over: bool = False
) -> HttpResponse | None:
    """The answer to a poll from a page that was drawn for someone else, or for another stage."""
    if request.GET.get("member") and viewer.user is None:
        return redirect_to_login(viewer.game.get_absolute_url())
    started = "" if viewer.game.phase is None else "yes"
    drawn = (request.GET.get("audience"), request.GET.get("started", ""))
    if drawn != (viewer.audience, started) or (until_over and viewer.game.is_over):
        return HttpResponseClientRefresh()
    if request.GET.get("pulse") == token(viewer.game, viewer.audience):
        return HttpResponse(status=204)  # as `live.quiet_polls` would have, had it been in front
    return None


@require_safe
def live(request: HttpRequest, slug: str, handle: str = "") -> HttpResponse:
    viewer, now = access.viewer(request, slug), timezone.now()
    if stale := stale_page(request, viewer):
        return stale
    if viewer.game.phase is None and "sheet" in request.GET:
        return show(request, viewer, "live/signup", live=True, sheet=signup.sheet(viewer))
    if viewer.game.phase is None or "version" not in request.GET:
        return show(request, viewer, "live/frame", live=True)
    channel = access.channel(viewer, handle)
    seen = thread.Window(*(number(request.GET, name) for name in thread.Window._fields))
    posts, window = thread.changed(viewer, channel, seen, now)
    return show(
        request,
        viewer,
        "live/game",
        live=True,
        channel=channel,
        base=thread.address(viewer, channel),
        altered=[post for post in posts if post.number <= seen.last],
        added=[post for post in posts if post.number > seen.last],
        window=window,
        panels=page.panels(viewer, channel, now),
    )


def post_address(viewer: Viewer, channel: Channel, post: int, **query: str) -> str:
    where = urlencode({"page": str(thread.page_of(post)), **query})
    return f"{thread.address(viewer, channel)}?{where}#post-{post}"


@require_safe
def permalink(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    viewer = looking(request, slug)
    if viewer.game.phase is None:
        raise Http404
    borrowed = {"as": request.GET["as"]} if viewer.borrowed else {}
    return redirect(post_address(viewer, access.channel(viewer, handle), post, **borrowed))


@require_safe
def revisions(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    viewer = access.started(request, slug)
    channel = access.channel(viewer, handle)
    found = thread.revisions(access.post(viewer, channel, post))
    back = post_address(viewer, channel, post)
    return show(request, viewer, "thread/revisions", revisions=found, number=post, back=back)


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = looking(request, slug)
    found = viewer.game
    write = rulebook.closed if casts.is_closed(viewer) else rulebook.write
    return show(
        request,
        viewer,
        "rules",
        book=write(found.definition, found.switches, found.options),
        terms=summary.terms(found),
        cast=casts.listing(viewer),
        phrases=found.forbidden_phrases if "no-claims" in found.options else [],
        secret_hash=found.secret_hash,
        invitation=signup.invitation(viewer),
    )


@require_safe
def profiles(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = looking(request, slug)
    if viewer.game.phase is None:
        raise Http404
    return show(request, viewer, "profiles", portraits=people.portraits(viewer))


@require_safe
def seat_avatar(request: HttpRequest, slug: str, seat: int) -> HttpResponseBase:
    return avatar_response(
        access.seat(access.started(request, slug), seat).profile.get("avatar", "")
    )


@require_safe
def moderators_log(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.insider(request, slug)
    return show(request, viewer, "log", acts=log.acts(viewer))
