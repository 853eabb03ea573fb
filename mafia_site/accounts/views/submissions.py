"""What a view asks of a request."""

from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from mafia_site.accounts.models import User


def signed_in(request: HttpRequest) -> User:
    """Behind `login_required`."""
    assert isinstance(request.user, User)
    return request.user


def posted(request: HttpRequest) -> QueryDict | None:
    """A copy, since a view may correct a field before it shows the form again."""
    return request.POST.copy() if request.method == "POST" else None


def too_many(request: HttpRequest, action: str, key: str | None = None) -> HttpResponse | None:
    """Counts a POST against the rate limit of that name, and refuses it if it is over."""
    if request.method != "POST" or ratelimit.consume(request, action=action, key=key):
        return None
    return render(request, "429.html", status=429)
