"""Who may register, host and administer."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponseBase

from mafia_site import sql
from mafia_site.accounts.models import SitePolicy, User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def current() -> SitePolicy:
    columns = ("registration", "hosting", "approves_games", "signups_cap")
    for row in sql.rows(f"SELECT {', '.join(columns)} FROM accounts_sitepolicy"):
        return SitePolicy(pk=1, **dict(zip(columns, row, strict=True)))
    return SitePolicy(pk=1)


def may_host(user: User | AnonymousUser) -> bool:
    if not isinstance(user, User) or not user.is_active:
        return False
    return (
        user.is_staff or user.is_approved_host or current().hosting == SitePolicy.Hosting.EVERYONE
    )


def admin_required(view: View) -> View:
    """To anyone but an administrator, the page does not exist."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_staff:
            raise Http404
        return view(request, *args, **kwargs)

    return cast(View, guarded)
