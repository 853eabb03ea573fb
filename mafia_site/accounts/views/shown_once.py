"""A new secret, shown after a redirect so that reloading its page does not make another.

It travels in a cookie: the session would put it in the database, which holds only digests.
"""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

COOKIE = "shown_once"
KEPT_SECONDS = 120


def redirect_with(request: HttpRequest, path: str, secret: str) -> HttpResponse:
    response = HttpResponseRedirect(path)
    response.set_signed_cookie(
        COOKIE,
        secret,
        salt=_salt(request, path),
        max_age=KEPT_SECONDS,
        path=path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def waiting(request: HttpRequest) -> str:
    salt = _salt(request, request.path)
    return request.get_signed_cookie(COOKIE, "", salt=salt, max_age=KEPT_SECONDS) or ""


def show(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The template gets the waiting secret, if there is one, as `secret`."""
    secret = waiting(request)
    response = render(request, template, {**context, "secret": secret})
    if secret:
        response.delete_cookie(COOKIE, path=request.path, samesite="Strict")
    return response


def _salt(request: HttpRequest, path: str) -> str:
    return f"{request.user.pk} {path}"
