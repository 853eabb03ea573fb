"""What moderators do about channels, informed spectators and shared seats."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games import access
from games.forms.customs.custom_forms import PartnerForm, RoomForm
from games.forms.moderating.people import MemberForm
from games.selectors.customs import rooms as listing
from games.services.customs import pairs, rooms, watching
from games.views.moderating.confirming import ask, dashboard_page
from games.views.replies import show
from mafia_site.accounts.views.submissions import posted


@require_safe
@login_required
def channels(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    found = {"rooms": listing.listed(viewer), "informed": listing.informed(viewer)}
    return show(request, viewer, "customs/channels", **found)


@require_http_methods(["GET", "POST"])
@login_required
def room(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    viewer = access.moderator(request, slug)
    found = {} if number is None else listing.settings(viewer, number)
    if number is not None and not found:
        raise Http404
    return ask(
        request,
        viewer,
        RoomForm(posted(request), names=viewer.game.names, room=found),
        lambda data: rooms.save(viewer, number, **data),
        done=_("Done. Only its members have been told."),
        back=dashboard_page(viewer, "channels"),
        heading=_("Change a channel") if found else _("Open a channel"),
        button=_("Save") if found else _("Open it"),
    )


@require_http_methods(["GET", "POST"])
@login_required
def informed(request: HttpRequest, slug: str, adds: bool) -> HttpResponse:
    viewer = access.moderator(request, slug)
    service, heading = watching.stop_informing, _("Remove an informed spectator")
    text = _("They see no more secrets from now on. They still cannot take a seat.")
    if adds:
        service, heading = watching.inform, _("Add an informed spectator")
        text = _(
            "They will see every role, result and channel, but for players’ lines to you. They "
            "can talk only with others like them, and can never take a seat in this game."
        )
    return ask(
        request,
        viewer,
        MemberForm(posted(request), initial={"member": request.GET.get("member", "")}),
        lambda data: service(viewer, data["member"]),
        done=_("Done. The players are not told."),
        back=dashboard_page(viewer, "channels"),
        heading=heading,
        text=text,
    )


@require_http_methods(["GET", "POST"])
@login_required
def partner(request: HttpRequest, slug: str, seat: int, adds: bool) -> HttpResponse:
    viewer = access.moderator(request, slug)
    found = access.seat(viewer, seat)
    service = pairs.add if adds else pairs.remove
    heading = _("Take one player out of %s's seat") % found.name
    text = _("They lose it at once, and the other plays on alone.")
    if adds:
        heading = _("Add a second player to %s's seat") % found.name
        text = _("The two have one name, one role and one vote, and a channel of their own.")
    return ask(
        request,
        viewer,
        PartnerForm(posted(request), initial={"member": request.GET.get("member", "")}),
        lambda data: service(viewer, found.key, data["member"], seen=data["seen"]),
        done=_("Done, and logged."),
        back=dashboard_page(viewer, "seat", seat),
        heading=heading,
        text=text,
        button=_("Add them") if adds else _("Take them out"),
    )
