"""The dashboard's first page, and the queue."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from games import access
from games.access import Viewer
from games.forms.playing import note, number, word
from games.selectors import count
from games.selectors.moderating import grid, preview, queue
from games.services import clue_desk, queue_actions, timing
from games.services.table import Declined
from games.views.moderating.asking import dashboard_page
from games.views.reading import stale_page
from games.views.replies import back, feedback, show
from mafia_site.accounts.views.submissions import signed_in
from mafia_site.middleware import is_htmx


def _panels(viewer: Viewer) -> dict[str, Any]:
    rows = grid.rows(viewer)
    return {
        "queue": queue.one(viewer),
        "rows": rows,
        "unheard": grid.unheard(viewer, rows),
        "true_count": count.count(viewer, viewer.perspective.true_count),
        "in_brief": preview.in_brief(viewer),
    }


@require_safe
@login_required
def dashboard(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    if viewer.game.is_over:
        return redirect("story", slug)
    return show(request, viewer, "dashboard/overview", **_panels(viewer))


@require_safe
@login_required
def live(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    if stale := stale_page(request, viewer, until_over=True):
        return stale
    return show(request, viewer, "live/dashboard", live=True, **_panels(viewer))


@require_safe
@login_required
def needs_me(request: HttpRequest) -> HttpResponse:
    return render(
        request, "games/needs_me.html", {"queues": queue.across_games(signed_in(request))}
    )


@require_POST
@login_required
def handle(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, data = access.moderator(request, slug), request.POST
    action = word(data, "do")
    try:
        text = note(data, "text")
        if action in ("approve", "reject"):
            killer, phase = access.seat(viewer, word(data, "seat")).key, number(data, "phase")
            approve, clue = action == "approve", data.get("clue", "")
            was = word(data, "was")
            clue_desk.judge(
                viewer, killer, clue, approve=approve, reason=text, phase=phase, was=was
            )
        elif action == "retry":
            timing.resume(viewer, text, seen=None)
        else:
            queue_actions.handle(viewer, number(data, "item"), action, text)
    except Declined as declined:
        if is_htmx(request):
            return feedback(request, str(declined), "error")
        wrote = _("You wrote: %s") % data["text"][:2000] if data.get("text") else ""
        messages.error(request, f"{declined} {wrote}")
    else:
        if is_htmx(request):
            return trigger_client_event(feedback(request, _("Done."), "ok"), "settled")
    return redirect(back(request, dashboard_page(viewer)))
