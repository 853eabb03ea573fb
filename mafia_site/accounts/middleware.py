from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from mafia_site.accounts.models import User
from mafia_site.accounts.zones import is_zone

Handler = Callable[[HttpRequest], HttpResponse]


def member_middleware(get_response: Handler) -> Handler:
    """Shows times in the member's zone, and treats the banned as signed out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        if isinstance(user, User) and not user.is_active:
            request.user = AnonymousUser()
        elif isinstance(user, User) and is_zone(user.time_zone):
            with timezone.override(user.time_zone):
                return get_response(request)
        return get_response(request)

    return middleware
