"""The queue of coming games, for everyone and for administrators."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import access
from games.forms.filling.filling_forms import DeclineForm, QueuePolicyForm
from games.selectors.filling import coming
from games.selectors.hosting import summary
from games.services.filling import approving
from games.views.replies import press, submitted
from mafia_site.accounts import policy
from mafia_site.accounts.policy import admin_required
from mafia_site.accounts.views.submissions import posted


@require_safe
def coming_games(request: HttpRequest) -> HttpResponse:
    context = {
        "page": coming.page(coming.approved(), request.GET.get("page")),
        "rules": coming.rules_in_words(policy.current()),
    }
    return render(request, "games/filling/coming.html", context)


@require_http_methods(["GET", "POST"])
@admin_required
def admin_queue(request: HttpRequest) -> HttpResponse:
    form = QueuePolicyForm(posted(request), initial=vars(policy.current()))
    if submitted(form, lambda data: approving.set_policy(**data)):
        messages.success(request, _("Saved."))
        return redirect("admin_queue")
    context = {
        "form": form,
        "unapproved": coming.page(coming.unapproved(), None),
        "page": coming.page(coming.approved(), request.GET.get("page")),
    }
    return render(request, "games/filling/admin_queue.html", context)


@require_POST
def arrange(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, back = access.administered(request, slug), reverse("admin_queue")
    match request.POST.get("do"):
        case "approve":
            return press(request, back, lambda: approving.approve(viewer), _("Approved."))
        case "move-up":
            return press(request, back, lambda: approving.move_up(viewer), _("Moved up."))
    raise Http404


@require_http_methods(["GET", "POST"])
def decline(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, form = access.administered(request, slug), DeclineForm(posted(request))
    if submitted(form, lambda data: approving.decline(viewer, data["reason"])):
        messages.success(request, _("Declined. Its host has been told why."))
        return redirect("admin_queue")
    context = {"form": form, "game": summary.summary(viewer.game)}
    return render(request, "games/filling/decline.html", context)
