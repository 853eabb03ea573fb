"""What holds for every response: nothing private is cached, and a fragment is never a sign-in."""

from collections.abc import Callable
from urllib.parse import urlsplit, urlunsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import csrf
from django_htmx.http import HttpResponseClientRedirect

Handler = Callable[[HttpRequest], HttpResponse]


def no_store(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def htmx_sign_in(get_response: Handler) -> Handler:
    """htmx would follow a redirect to the sign-in page and swap that page into a panel."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if (
            is_htmx(request)
            and response.status_code in {301, 302, 303, 307, 308}
            and urlsplit(response.get("Location", "")).path == resolve_url(settings.LOGIN_URL)
        ):
            return _send_to_sign_in(request)
        return response

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Met by a browser that has dropped its cookies, and by a page older than its sign-in."""
    if not is_htmx(request):
        return csrf.csrf_failure(request, reason)
    if not request.user.is_authenticated:
        return _send_to_sign_in(request)
    detail = _("This page is out of date, so nothing was sent. Reload it and try again.")
    return JsonResponse({"code": "stale-page", "detail": detail}, status=403)


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _send_to_sign_in(request: HttpRequest) -> HttpResponse:
    return HttpResponseClientRedirect(redirect_to_login(_current_page(request)).url)


def _current_page(request: HttpRequest) -> str:
    try:
        page = urlunsplit(("", "", *urlsplit(request.headers.get("HX-Current-URL", ""))[2:]))
    except ValueError:
        return "/"
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return page if is_ours else "/"
