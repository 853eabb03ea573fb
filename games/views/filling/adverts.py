from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import access
from games.services.filling import adverts
from games.views.moderating.confirming import dashboard_page
from games.views.replies import press


@require_POST
@login_required
def advertise(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    back = dashboard_page(viewer, "people")
    if "withdraw" in request.POST:
        return press(request, back, lambda: adverts.withdraw(viewer), _("The advert is withdrawn."))

    def act() -> None:
        if why := adverts.advertise(viewer):
            messages.warning(request, f"{_('Members were not sent a notice this time.')} {why}")

    return press(request, back, act, _("The advert is on the home page and in the game."))
