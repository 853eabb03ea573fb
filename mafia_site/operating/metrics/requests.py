"""Requests by route, counted in the cache so that every process adds to the same totals."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, get_resolver

from mafia_site.operating.routes import route_of
from mafia_site.web.middleware import Handler

PRIVATE, NO_ROUTE = "(private)", "(none)"
STATUSES = ("2xx", "3xx", "4xx", "5xx")
MICROSECONDS = "microseconds"

# Routes that are not counted. With one game on the site, a count of its orders would reveal secret
# acts. So would a count of the pages, polls or notices that follow them, or any total that included
# those.
_PRIVATE_ROUTES = ("games/<", "queue/<", "notices/")
_MONITORS = {"healthz", "metrics"}


def counting(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = get_response(request)
        if settings.METRICS_TOKEN:
            with suppress(Exception):  # A cache that is down must not cost the page.
                _count(request, response.status_code, time.monotonic() - start)
        return response

    return middleware


def totals() -> dict[tuple[str, str], int]:
    """The counts, keyed by (route, status class or `MICROSECONDS`)."""
    labels = {PRIVATE, NO_ROUTE, *map(_label, _routes(get_resolver().url_patterns))}
    keys = {
        _key(label, what): (label, what) for label in labels for what in (*STATUSES, MICROSECONDS)
    }
    return {keys[key]: total for key, total in cache.get_many(keys).items()}


def _count(request: HttpRequest, status: int, seconds: float) -> None:
    route = route_of(request)
    if route in _MONITORS:
        return
    label = NO_ROUTE if route is None else _label(route)
    if label != PRIVATE:
        _add(_key(label, MICROSECONDS), round(seconds * 1e6))
    if label != PRIVATE or status >= 500:
        _add(_key(label, f"{status // 100}xx"), 1)


def _add(key: str, amount: int) -> None:
    cache.add(key, 0, timeout=None)
    cache.incr(key, amount)


def _label(route: str) -> str:
    return PRIVATE if any(part in route for part in _PRIVATE_ROUTES) else f"/{route}"


def _key(label: str, what: str) -> str:
    return f"requests:{what}:{label}"


def _routes(patterns: Iterable[URLPattern | URLResolver], before: str = "") -> Iterator[str]:
    for each in patterns:
        route = before + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, route)
        else:
            yield route
