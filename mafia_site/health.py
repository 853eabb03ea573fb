"""/healthz: does the database answer, and is the sweep running?"""

import logging

from django.core.cache import cache
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

FRESH_SECONDS = 15
_KEY = "last-sweep"

logger = logging.getLogger(__name__)


def note_sweep() -> None:
    """Kept in the cache, so that an idle tick never takes the database's write lock."""
    cache.set(_KEY, timezone.now(), timeout=None)


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    checks = {"database": _database_answers(), "sweep": sweep_is_fresh()}
    healthy = all(checks.values())
    return JsonResponse({"ok": healthy, **checks}, status=200 if healthy else 503)


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return False
    return True


def sweep_is_fresh() -> bool:
    try:
        last = cache.get(_KEY)
    except Exception as error:  # Each cache backend has errors of its own.
        logger.warning("The cache does not answer: %s", error)
        return False
    return last is not None and (timezone.now() - last).total_seconds() < FRESH_SECONDS
