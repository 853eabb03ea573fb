"""The administrators' queue of complaints, and warnings."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.safety import access, forms
from games.safety.selectors import cases
from games.safety.services import settling, warning
from games.views.replies import press, submitted
from mafia_site.accounts.avatars import avatar_response
from mafia_site.accounts.models import User
from mafia_site.accounts.policy import admin_required
from mafia_site.accounts.views.submissions import posted, signed_in

BUTTONS = {"dismiss": settling.dismiss, "clear": settling.clear, "withdraw": settling.withdraw_ban}


@admin_required
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    page, found = cases.queue(signed_in(request), request.GET.get("page"))
    return render(request, "games/safety/queue.html", {"page": page, "cases": found})


@admin_required
@require_http_methods(["GET", "POST"])
def complaint(request: HttpRequest, complaint: str) -> HttpResponse:
    me, action = signed_in(request), request.POST.get("do", "")
    found, to = access.complaint(me, complaint), reverse("admin_complaints")
    if action in BUTTONS:
        return press(request, to, lambda: BUTTONS[action](me, found), _("Done."))

    case = cases.case(me, found)
    rulings = forms.rulings(posted(request), kind=case.kind)
    acts: dict[str, Callable[[Mapping[str, Any]], None]] = {
        "warn": lambda data: settling.warn(me, found, data["text"], clears=_clears(data)),
        "ban": lambda data: settling.ban(
            me, found, data["reason"], data["days"], clears=_clears(data)
        ),
    }
    if action in acts and submitted(rulings[action], acts[action]):
        waits = action == "ban" and case.ban_would_wait
        messages.success(request, _("The ban begins when the game ends.") if waits else _("Done."))
        return redirect(to)
    member = access.accused(found)
    context = {"case": case, "lines": cases.history(me, member) if member else [], **rulings}
    return render(request, "games/safety/case.html", context)


def _clears(data: Mapping[str, Any]) -> bool:
    return bool(data.get("clears"))


@admin_required
@require_safe
def avatar(request: HttpRequest, complaint: str) -> HttpResponse:
    response = avatar_response(access.complaint(signed_in(request), complaint).avatar)
    response["Cache-Control"] = "no-store"
    return response


@admin_required
@require_http_methods(["GET", "POST"])
def warn(request: HttpRequest, pk: int) -> HttpResponse:
    me, member = signed_in(request), get_object_or_404(User.objects.people(), pk=pk)
    form = forms.DirectWarningForm(posted(request))
    if submitted(
        form, lambda data: warning.give_directly(me, member, data["text"], seen=data["seen"])
    ):
        messages.success(request, _("The warning is sent."))
        return redirect("admin_member", pk)
    context = {"member": member, "form": form, "seen": access.warnings(me, member).count()}
    return render(request, "games/safety/warn.html", context)
