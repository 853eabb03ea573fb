"""The preview of a close, which is also the review and the clue desk."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import access
from games.forms.playing import note, word
from games.selectors import log
from games.selectors.moderating import preview
from games.services import clue_desk
from games.services.table import Declined
from games.views.moderating.asking import dashboard_page
from games.views.replies import show


@require_http_methods(["GET", "POST"])
@login_required
def review(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, data, refused = access.moderator(request, slug), request.POST, {}
    if request.method == "POST":
        key, seen = word(data, "key"), word(data, "seen")
        try:
            if data.get("do") == "restore":
                clue_desk.restore(viewer, key, seen=seen)
            else:
                clue_desk.rewrite(viewer, key, note(data, "text"), note(data, "reason"), seen=seen)
        except Declined as declined:
            refused = {
                "why": str(declined),
                "key": key,
                **{k: data.get(k, "") for k in ("text", "reason")},
            }
            viewer = access.moderator(request, slug)
        else:
            messages.success(request, _("Saved. This is what will go out."))
            return redirect(dashboard_page(viewer, "review"))
    if viewer.game.is_over:
        return redirect("story", slug)
    found, seen = preview.preview(viewer), log.mark(viewer)
    return show(request, viewer, "dashboard/review", preview=found, seen=seen, refused=refused)
