"""Sending a visitor to a provider, and telling them what went wrong there."""

import logging
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import wraps
from typing import Literal

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from mafia_site.accounts.providers.answers import ProviderError, Trouble
from mafia_site.accounts.providers.configured import Provider
from mafia_site.web.middleware import LONGEST_SIGN_IN_ADDRESS

logger = logging.getLogger("mafia_site.accounts.providers")


@dataclass(frozen=True)
class Errand:
    """Why a visitor went to a provider, and what to do when they are back."""

    purpose: Literal["enter", "link", "confirm"]
    back: str  # the page to try again from
    next: str = ""
    member: int | None = None  # who was signed in
    link: int | None = None  # an invitation, or the first administrator's link
    typed: dict[str, str] = field(default_factory=dict)


def for_a_provider(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives a view the provider that its address names. Unless that is set, there is no page."""

    @wraps(view)
    def found(request: HttpRequest, provider: str) -> HttpResponse:
        if provider not in settings.SIGN_IN_PROVIDERS:
            raise Http404
        return view(request, settings.SIGN_IN_PROVIDERS[provider])

    return found


def next_page(request: HttpRequest) -> str:
    page: str = get_next_redirect_url(request) or ""
    is_fit = page.isprintable() and "/" in page and len(page) <= LONGEST_SIGN_IN_ADDRESS
    return page if is_fit else ""


def depart(request: HttpRequest, provider: Provider, errand: Errand) -> HttpResponse:
    """A page that moves on at once, and not a redirect.

    Chromium holds each redirect after a form to `form-action`, and a provider may pass the visitor
    on to any host. A refresh is not held to it, so no page's policy has to name another site.
    """
    from mafia_site.accounts.providers import handshake

    try:
        afresh = errand.purpose != "enter"
        address = handshake.depart(request, provider, asdict(errand), afresh=afresh)
    except ProviderError as error:
        return failed(request, provider, error, errand.back)
    context = {"provider": provider.name, "address": address}
    response = render(request, "accounts/providers/leaving.html", context)
    response["Refresh"] = f"0; url={address}"
    return response


def failed(
    request: HttpRequest, provider: Provider, error: ProviderError, back: str
) -> HttpResponse:
    if error.detail:
        logger.warning("Signing in with %s failed: %s.", provider.name, error.detail)
    context = {"provider": provider.name, "trouble": error.trouble, "back": back}
    # Not 502: a proxy may put its own page in place of that, and it is no error of this server's.
    status = 424 if error.trouble in {Trouble.SILENT, Trouble.NONSENSE} else 403
    return render(request, "accounts/providers/failed.html", context, status=status)


def refused(request: HttpRequest, heading: str, reason: str, back: str) -> HttpResponse:
    context = {"heading": heading, "reason": reason, "back": back}
    return render(request, "accounts/providers/refused.html", context, status=403)
