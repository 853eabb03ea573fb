"""Live updates: whether anything has changed for a viewer since their page was drawn.

A game keeps a counter for each audience. A page holds a signed token with the sum of the counters
that its viewer may watch, and polls with it. While that sum stands, the poll is answered here,
ahead of Django's middleware. Once it moves the token is spent for good, and the poll goes on to a
view that checks who is asking. Losing a seat moves it, so an old token tells nothing.
"""

import time
from collections.abc import Iterable, Mapping
from functools import lru_cache
from urllib.parse import parse_qs
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core import signing
from django.db import Error, connection

from games.models import ALL, Game

CACHED_SECONDS = 0.5


def _signer() -> signing.Signer:
    return signing.Signer(salt="games.live")


def _version(pulses: Mapping[str, int], audience: str) -> int:
    return sum(pulses.get(each, 0) for each in {ALL, audience})


def token(game: Game, audience: str) -> str:
    return _signer().sign(f"{game.slug}.{audience}.{_version(game.pulses, audience)}")


@lru_cache(maxsize=1024)
def _pulses(slug: str, _moment: int) -> Mapping[str, int] | None:
    return Game.objects.filter(slug=slug).values_list("pulses", flat=True).first()


def is_quiet(signed: str) -> bool:
    try:
        slug, audience, seen = _signer().unsign(signed).split(".")
    except signing.BadSignature:
        return False
    pulses = _pulses(slug, int(time.monotonic() / CACHED_SECONDS))
    # The cached counters may be older than the token.
    return pulses is not None and _version(pulses, audience) <= int(seen)


def quiet_polls(application: WSGIApplication) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        signed = parse_qs(environ.get("QUERY_STRING", "")).get("pulse")
        if signed and environ["REQUEST_METHOD"] == "GET" and "HTTP_HX_REQUEST" in environ:
            try:
                if is_quiet(signed[0]):
                    start_response("204 No Content", [("Cache-Control", "no-store")])
                    return []
            except Error:
                connection.close()  # Django's own handling follows, on a new connection
        return application(environ, start_response)

    return answer
