import re

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from mafia_site.accounts.policy import admin_required
from mafia_site.accounts.views.submissions import posted, signed_in
from mafia_site.face import checklist, current, shades
from mafia_site.face.forms import FaceForm
from mafia_site.face.models import Icon

_ICON = re.compile(r"[0-9a-f]{16}-[a-z]+\.png")


@admin_required
def edit(request: HttpRequest) -> HttpResponse:
    # Read afresh, since another process may have saved it a moment ago.
    form = FaceForm(current.reread(), signed_in(request).pk, posted(request), request.FILES or None)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("admin_face")
    return render(request, "face/edit.html", {"form": form})


@admin_required
@require_POST
def toggle_checklist(request: HttpRequest) -> HttpResponse:
    hidden = "hide" in request.POST
    checklist.set_hidden(hidden=hidden)
    if not hidden and not checklist.steps(signed_in(request)):
        messages.success(request, _("Every step of the checklist is done."))
    return redirect("admin_home")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "face/rules.html")


@require_safe
def icon(request: HttpRequest, filename: str) -> HttpResponse:
    if not _ICON.fullmatch(filename):
        raise Http404
    content = bytes(get_object_or_404(Icon, filename=filename).content)
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return HttpResponse(content, content_type="image/png", headers=headers)


@require_safe
def accent(request: HttpRequest, colour: str) -> HttpResponse:
    """The address alone decides the answer, so a process that has yet to see a change is right."""
    if not re.fullmatch(r"[0-9a-f]{6}", colour):
        raise Http404
    headers = {"Cache-Control": "max-age=604800"}  # Not for good: a release may change the shades.
    return HttpResponse(shades.stylesheet(colour), content_type="text/css", headers=headers)
