"""The dashboard's first page."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games import access
from games.access import Viewer
from games.live.polls import stale_page
from games.selectors.customs import confirmations
from games.selectors.moderating import grid, preview, queue
from games.selectors.play import count
from games.views.replies import show


def _panels(viewer: Viewer) -> dict[str, Any]:
    rows = grid.rows(viewer)
    return {
        "queue": queue.one(viewer),
        "rows": rows,
        "unheard": grid.unheard(viewer, rows),
        "true_count": count.count(viewer, viewer.perspective.true_count),
        "roll": confirmations.roll(viewer),
        "in_brief": preview.in_brief(viewer),
    }


@require_safe
@login_required
def dashboard(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    if viewer.game.is_over:
        return redirect("story", slug)
    return show(request, viewer, "moderating/overview", **_panels(viewer))


@require_safe
@login_required
def live(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    if stale := stale_page(request, viewer, until_over=True):
        return stale
    return show(request, viewer, "live/dashboard", **_panels(viewer))
