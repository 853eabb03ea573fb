"""Answer most polls ahead of Django's middleware, without checking who sent them.

An answer from here can therefore say only that nothing is new, or give what any visitor could read
in a public game's thread.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from string import Template
from typing import Any, NamedTuple
from urllib.parse import unquote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import Error, connection
from django.template.loader import render_to_string
from django.utils import timezone

from games import access
from games.access import Viewer
from games.forms.play.move_forms import window
from games.live import counters, game_cache
from games.models import ALL, MODS
from games.selectors.play import count, game_page
from games.selectors.thread import paging
from games.selectors.thread.paging import Window
from mafia_site.accounts.zones import is_zone
from mafia_site.web.compression import compress

HEADERS = [("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")]
ANY_SEAT = "0"


def quiet_poll(scope: Mapping[str, Any]) -> list[tuple[str, str]] | None:
    """The headers for a 204, if the cached counters show that nothing is new; otherwise None.

    The event loop calls this, so it makes no query.
    """
    if scope["method"] != "GET" or (b"hx-request", b"true") not in scope["headers"]:
        return None
    held = _token(_fields(scope["query_string"].decode("latin-1")))
    latest = held and counters.counters_in_hand(held)
    return HEADERS if held and latest and latest.talk <= held.talk else None


def short_cut(application: WSGIApplication) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        html = None
        if environ["REQUEST_METHOD"] == "GET" and "HTTP_HX_REQUEST" in environ:
            try:
                html = _public_news(environ["PATH_INFO"], _fields(environ["QUERY_STRING"]))
            except Error:
                connection.close()  # Django then handles the request, on a new connection
        if html is None:
            return application(environ, start_response)
        if not html:
            start_response("204 No Content", [*HEADERS])
            return []
        body, headers = html.encode(), [*HEADERS, ("Content-Type", "text/html; charset=utf-8")]
        if "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""):
            body = compress(body)
            headers.append(("Content-Encoding", "gzip"))
        start_response("200 OK", [*headers, ("Content-Length", str(len(body)))])
        return [body]

    return answer


def _fields(query: str) -> dict[str, str]:
    """Split a query string without unquoting it. `parse_qsl` would double a quiet poll's cost."""
    pairs = (field.partition("=") for field in query.split("&"))
    return {name: value for name, _is, value in pairs}


def _token(asked: dict[str, str]) -> counters.Token | None:
    """The poll's token. None if it is invalid, or if the page asks for a full refresh."""
    return None if "fresh" in asked else counters.read(asked.get("pulse", "").replace("%3A", ":"))


class _Talk(NamedTuple):
    html: str
    poll: str  # the element that polls next, with placeholders for `$pulse` and `$audience`
    left_out: set[str]  # the audiences to whom it would look different

    @property
    def size(self) -> int:
        return 2 * len(self.html)


def _public_news(path: str, asked: dict[str, str]) -> str | None:
    """The HTML of the game thread's new posts, reactions and count, or "" if nothing is new.

    None if the viewer may need more than that, so that the ordinary view must answer.
    """
    held = _token(asked)
    latest = held and counters.counters(held)
    if held is None or latest is None:
        return None
    if latest.talk <= held.talk:
        return ""
    seen, zone = window(asked), unquote(asked.get("zone", ""))
    if not (seen.follows and is_zone(zone)):
        return None
    viewer = access.passer_by(held.slug, latest.stamps, latest.talk)
    if viewer is None or path != f"{viewer.game.url}live/":
        return None
    part = ANY_SEAT if held.audience.isdigit() else MODS if held.audience == MODS else ALL
    talk = _talk(viewer, seen, zone, part, "member" in asked)
    if talk is None or not talk.left_out.isdisjoint((held.audience, part)):
        return None
    pulse = held._replace(talk=counters.token(viewer.game, held.audience).talk)
    return talk.html + Template(talk.poll).substitute(pulse=pulse, audience=held.audience)


@game_cache.for_everyone
def _talk(viewer: Viewer, seen: Window, zone: str, part: str, signed_in: bool) -> _Talk | None:
    """Draw the new posts once for many viewers. `part` and `signed_in` only choose their links."""
    channel = viewer.thread
    news = paging.news(viewer, channel, seen, timezone.now())
    if news is None or news.altered:
        return None
    frame = game_page.frame(viewer).worn_by(part, signed_in=signed_in)
    shared = {"frame": frame, "channel": channel, "panels": {"count": count.running(viewer)}}
    blanks = {"frame": replace(frame, audience="$audience"), "pulse": "$pulse"}
    with timezone.override(zone):
        return _Talk(
            render_to_string("games/live/talk.html", {**shared, "news": news}),
            render_to_string("games/live/poll.html", {**blanks, "window": news.window}),
            _left_out(news, signed_in=signed_in),
        )


def _left_out(news: paging.News, *, signed_in: bool) -> set[str]:
    # A player's own post has extra links, and changes what they still have to do.
    audiences = {post.face.key for post in news.added if post.face}
    # A reader's own reactions are marked. Those given without a seat could be any such reader's.
    tallies = [tally for post in (*news.added, *news.reacted_to) for tally in post.reactions]
    reactors = {face.key for tally in tallies for face in tally.faces}
    if signed_in and "" in reactors:
        audiences |= {ALL, MODS}
    if news.has_shared_seat:  # The moderators see which holder wrote.
        audiences.add(MODS)
    return audiences | reactors
