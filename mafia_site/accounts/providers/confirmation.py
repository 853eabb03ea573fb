"""What stands in for the password of a member who has none: a fresh visit to their provider."""

from django.http import HttpRequest
from django.utils import timezone

MINUTES = 5
_AT, _TYPED = "confirmed_at", "typed_before_confirming"


def record(request: HttpRequest, typed: dict[str, str]) -> None:
    request.session[_AT] = timezone.now().timestamp()
    request.session[_TYPED] = typed
    request.session.cycle_key()  # Or whoever had copied the cookie would be confirmed too.


def is_fresh(request: HttpRequest) -> bool:
    return bool(0 <= timezone.now().timestamp() - request.session.get(_AT, 0) < MINUTES * 60)


def typed_in(request: HttpRequest) -> dict[str, str]:
    """What is worth keeping of the form that the member is leaving. Never a password."""
    return {name: request.POST.get(name, "")[:300] for name in request.POST.getlist("keep")[:10]}


def take_typed(request: HttpRequest) -> dict[str, str]:
    typed: dict[str, str] = request.session.pop(_TYPED, {})
    return typed
