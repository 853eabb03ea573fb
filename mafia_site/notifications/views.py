from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from mafia_site.accounts import links
from mafia_site.accounts.models import User
from mafia_site.accounts.views.submissions import posted, signed_in
from mafia_site.face import current, shades
from mafia_site.notifications import devices, mail, preferences, push_keys
from mafia_site.notifications.forms import DeviceForm, PreferencesForm
from mafia_site.notifications.models import Kind


@login_required
def notice_settings(request: HttpRequest) -> HttpResponse:
    member = signed_in(request)
    chosen = preferences.of(member)
    form = PreferencesForm(chosen, posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("notice_settings")
    token = chosen.calendar_token
    context = {
        "form": form,
        "has_site_url": bool(settings.SITE_URL),
        "zone": preferences.zone(member).key.replace("_", " "),
        "devices": member.devices.values("digest", "name", "added_at"),
        "push_key": push_keys.pair().public,
        "calendar": token and links.full_url(request, reverse("calendar", args=[token])),
    }
    return render(request, "notifications/settings.html", context)


@login_required
@require_POST
def add_device(request: HttpRequest) -> HttpResponse:
    form = DeviceForm(request.POST)
    if form.is_valid():
        agent = request.headers.get("User-Agent", "")
        device = devices.add(signed_in(request), agent, **form.cleaned_data)
        request.session[devices.SESSION_KEY] = device.digest
        messages.success(request, _("This device will get your notices."))
    else:
        messages.error(request, str(form.non_field_errors()[0]))
    return redirect("notice_settings")


@csrf_exempt  # A service worker has no CSRF token: `_renewing` checks it instead.
@require_POST
def renew_device(request: HttpRequest) -> HttpResponse:
    """The browser has changed its subscription by itself, and its service worker says so."""
    member, old = _renewing(request)
    if member is None:
        return HttpResponse(status=404)
    form = DeviceForm(request.POST)
    if not form.is_valid():
        return HttpResponse(str(form.non_field_errors()[0]), "text/plain", status=400)
    with transaction.atomic():
        devices.forget(member, old)
        device = devices.add(member, request.headers.get("User-Agent", ""), **form.cleaned_data)
    if request.user == member:
        request.session[devices.SESSION_KEY] = device.digest
    return HttpResponse(status=204)


def _renewing(request: HttpRequest) -> tuple[User | None, str]:
    """Authenticate a renewal, and return the member and the old device's digest.

    Not every browser gives its worker the old subscription, so the session is a fallback.
    """
    digest = devices.digest_of(request.POST.get("old_address", ""))
    member, secret = devices.owner(digest)
    if member and constant_time_compare(secret, request.POST.get("old_auth_secret", "")):
        return member, digest
    # A page on another site cannot add this header, so it cannot borrow the sign-in.
    is_ours = "X-Requested-With" in request.headers
    digest = request.session.get(devices.SESSION_KEY, "")
    member = devices.owner(digest)[0]
    return (member if is_ours and member == request.user else None), digest


@login_required
@require_POST
def remove_device(request: HttpRequest) -> HttpResponse:
    for device in signed_in(request).devices.all():
        if device.digest == request.POST.get("device"):
            device.delete()
    messages.success(request, _("That device will get no more notices."))
    return redirect("notice_settings")


@login_required
@require_POST
def change_calendar(request: HttpRequest) -> HttpResponse:
    change = request.POST.get("change")
    if change in {"new", "off"}:
        preferences.set_calendar(signed_in(request), on=change == "new")
    return redirect(reverse("notice_settings") + "#calendar")


@csrf_exempt  # A mail provider posts here with no cookie: the signed link is the proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Stop a member's emails.

    A GET only asks for confirmation, since mail scanners open every link.
    """
    found = mail.subscriber(token)
    if found is None:
        return render(request, "notifications/dead_link.html", {"anywhere": True}, status=404)
    member, kind = found
    done, only = request.method == "POST", "only" in request.POST
    if done:
        preferences.stop_email(member, [kind] if only else Kind.values)
    context = {"kind": kind.label, "done": done, "only": only, "anywhere": True}
    return render(request, "notifications/unsubscribe.html", context)


@require_safe
@cache_control(max_age=60)
def manifest(request: HttpRequest) -> HttpResponse:
    face = current.face()
    icons = [
        {"src": face.icons[kind], "sizes": sizes, "type": "image/png", "purpose": use}
        for kind, sizes, use in [
            ("small", "192x192", "any"),
            ("large", "512x512", "any"),
            ("maskable", "512x512", "maskable"),
        ]
    ]
    app = {
        "id": "/",
        "name": face.name,
        "description": face.description,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": shades.sky(face.accent),
        "theme_color": shades.sky(face.accent),
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker.

    It is no static file, since its URL sets its scope and must not change.
    """
    context = {"push_key": push_keys.pair().public, "icon": current.face().icons["small"]}
    return render(request, "notifications/service_worker.js", context, "text/javascript")
