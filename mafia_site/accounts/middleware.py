from collections.abc import Callable

from django.contrib.auth import SESSION_KEY, logout
from django.contrib.auth.middleware import get_user
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from mafia_site.accounts.models import User
from mafia_site.accounts.zones import is_zone

Handler = Callable[[HttpRequest], HttpResponse]


def member_middleware(get_response: Handler) -> Handler:
    """Shows times in the member's zone, and signs out the banned."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user = get_user(request)  # and not its lazy stand-in, which is slow to ask
        if isinstance(user, User):
            with timezone.override(user.time_zone if is_zone(user.time_zone) else None):
                return get_response(request)
        # The backend no longer knows a banned member, but their session would outlast the ban.
        if SESSION_KEY in request.session:
            logout(request)
        return get_response(request)

    return middleware
