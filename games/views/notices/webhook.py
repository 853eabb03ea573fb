"""The page on which a host sends their game's news to Discord."""

from collections.abc import Mapping
from typing import Any

from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import access
from games.forms.notices.webhook import WebhookForm
from games.selectors.notices.webhook import standing, why_closed
from games.services.locking import Declined
from games.services.notices import webhook
from games.views.replies import press, show, submitted
from mafia_site.accounts.views.submissions import posted


@require_http_methods(["GET", "POST"])
@login_required
def manage(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, form = access.host(request, slug), WebhookForm(posted(request))
    on_its_way = _("A test message is on its way. Look for it in Discord, or reload this page.")

    def put(data: Mapping[str, Any]) -> None:
        _require_unhurried(request)
        webhook.put(viewer, data["address"])

    def test() -> None:
        _require_unhurried(request)
        webhook.test(viewer)

    if request.POST.get("do") == "test":
        return press(request, request.path, test, on_its_way)
    if request.POST.get("do") == "remove":
        done = _("The webhook is removed.")
        return press(request, request.path, lambda: webhook.remove(viewer), done)
    if submitted(form, put):
        messages.success(request, on_its_way)
        return redirect(request.path)
    page = {"form": form, "webhook": standing(viewer), "closed": why_closed(viewer.game)}
    return show(request, viewer, "notices/webhook", **page)


def _require_unhurried(request: HttpRequest) -> None:
    if not ratelimit.consume(request, action="webhook"):
        raise Declined(_("The limit is 10 changes and tests of webhooks an hour, and 30 a day."))
