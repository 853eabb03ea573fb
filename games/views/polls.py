"""What an open page is told when it asks whether anything has changed."""

import gzip
from collections.abc import Iterable
from dataclasses import replace
from string import Template
from typing import NamedTuple
from urllib.parse import unquote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.contrib.auth.views import redirect_to_login
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games import access, live, remembered
from games.access import Viewer
from games.forms.playing import window
from games.selectors import count, page, thread
from games.selectors.hosting import signup
from games.selectors.thread import Window
from games.views.replies import show
from mafia_site.accounts.zones import is_zone

HEADERS = [("Cache-Control", "no-store")]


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
    held, standing = (
        live.read(request.GET.get("pulse", "")),
        live.token(viewer.game, viewer.audience),
    )
    if held == standing and "fresh" not in request.GET:
        return HttpResponse(status=204)  # as `short_cut` would have, had it been in front
    return None


@require_safe
def poll(request: HttpRequest, slug: str, handle: str = "") -> HttpResponse:
    viewer, now = access.viewer(request, slug), timezone.now()
    if stale := stale_page(request, viewer):
        return stale
    if viewer.game.phase is None and "sheet" in request.GET:
        return show(request, viewer, "live/signup", sheet=signup.sheet(viewer))
    if viewer.game.phase is None or "version" not in request.GET:
        return show(request, viewer, "live/frame")
    channel = access.channel(viewer, handle)
    news = thread.news(viewer, channel, window(request.GET), now)
    if news is None:
        return HttpResponseClientRefresh()
    held = live.read(request.GET.get("pulse", ""))
    if held and page.only_talk_is_new(viewer, held):
        talk = page.after_talk(viewer, channel)
        return show(request, viewer, "live/after_talk", channel=channel, news=news, panels=talk)
    panels = page.panels(viewer, channel, now)
    return show(request, viewer, "live/game", channel=channel, news=news, panels=panels)


def short_cut(application: WSGIApplication) -> WSGIApplication:
    """Answers most polls ahead of Django's middleware, without asking who sent them.

    So it says only that nothing is new, or what any visitor could read in a public game's thread.
    """

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        html = None
        if environ["REQUEST_METHOD"] == "GET" and "HTTP_HX_REQUEST" in environ:
            try:
                html = _public_news(environ["PATH_INFO"], _fields(environ["QUERY_STRING"]))
            except Error:
                connection.close()  # Django's own handling follows, on a new connection
        if html is None:
            return application(environ, start_response)
        if not html:
            start_response("204 No Content", [*HEADERS])
            return []
        body, headers = html.encode(), [*HEADERS, ("Content-Type", "text/html; charset=utf-8")]
        if "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""):
            body, headers = (
                gzip.compress(body, 1, mtime=0),
                [*headers, ("Content-Encoding", "gzip")],
            )
        start_response("200 OK", [*headers, ("Content-Length", str(len(body)))])
        return [body]

    return answer


def _fields(query: str) -> dict[str, str]:
    """Still quoted: `parse_qsl` would take as long as all the rest of a quiet poll."""
    pairs = (field.partition("=") for field in query.split("&"))
    return {name: value for name, _is, value in pairs}


class _Talk(NamedTuple):
    html: str
    poll: str  # with blanks for `$pulse` and `$audience`
    writers: set[str]

    @property
    def size(self) -> int:
        return 2 * len(self.html)


def _public_news(path: str, asked: dict[str, str]) -> str | None:
    """Empty if nothing is new. None if there may be more to tell than the table's talk."""
    held = live.read(asked.get("pulse", "").replace("%3A", ":"))
    counters = held and live.counters(held)
    if held is None or counters is None or "fresh" in asked:
        return None
    if counters.talk <= held.talk:
        return ""
    seen, zone = window(asked), unquote(asked.get("zone", ""))
    if not (seen.follows and is_zone(zone)):
        return None
    viewer = access.passer_by(held.slug, counters.stamps, counters.talk)
    if viewer is None or path != f"{viewer.game.url}live/":
        return None
    part = held.audience if held.audience in live.CROWDS else "a seat"
    talk = _talk(viewer, seen, zone, part, "member" in asked)
    # A player's own post has links of its own, and changes what they owe.
    if talk is None or held.audience in talk.writers:
        return None
    pulse = held._replace(talk=live.token(viewer.game, held.audience).talk)
    return talk.html + Template(talk.poll).substitute(pulse=pulse, audience=held.audience)


@remembered.for_everyone
def _talk(viewer: Viewer, seen: Window, zone: str, part: str, signed_in: bool) -> _Talk | None:
    """`part` and `signed_in` choose only which links each post has."""
    channel = viewer.thread
    news = thread.news(viewer, channel, seen, timezone.now())
    if news is None or news.altered:
        return None
    frame = page.frame(viewer).worn_by(part, signed_in=signed_in)
    shared = {"frame": frame, "channel": channel, "panels": {"count": count.running(viewer)}}
    blank = {
        "frame": replace(frame, audience="$audience"),
        "pulse": "$pulse",
        "window": news.window,
    }
    with timezone.override(zone):
        return _Talk(
            render_to_string("games/live/talk.html", {**shared, "news": news}),
            render_to_string("games/live/poll.html", blank),
            {post.face.key for post in news.added if post.face},
        )
