"""The people at the table, each seat's page, and what a moderator can do about them."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import access
from games.forms.hosting.settings import TableRulesForm
from games.forms.moderating.logged import LoggedForm
from games.forms.moderating.people import ReplacementForm, SeatNotesForm, WarningForm
from games.selectors.customs import rooms
from games.selectors.hosting import game_settings
from games.selectors.moderating import grid
from games.selectors.play import people
from games.selectors.thread import posts
from games.services.moderating import conduct
from games.services.play import attendance, replacing
from games.views.moderating.confirming import ask, dashboard_page
from games.views.play.game_pages import post_address
from games.views.replies import press
from mafia_site.accounts.views.submissions import posted


@require_http_methods(["GET", "POST"])
@login_required
def seat_page(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    viewer = access.moderator(request, slug)
    found = access.seat(viewer, seat)
    form = SeatNotesForm(posted(request), initial={"notes": found.notes})
    row = next(row for row in grid.rows(viewer) if row.face.key == found.key)
    return ask(
        request,
        viewer,
        form,
        lambda data: conduct.keep_notes(viewer, found.key, data["notes"], were=data["were"]),
        done=_("The notes are saved."),
        back=dashboard_page(viewer, "seat", seat),
        template="moderating/seat",
        row=row,
        will=found.will,
        pair=rooms.pair(viewer, found),
    )


@require_POST
@login_required
def prod(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    viewer = access.moderator(request, slug)
    found = access.seat(viewer, seat)
    return press(
        request,
        dashboard_page(viewer, "seat", seat),
        lambda: attendance.prod_by_hand(viewer, found.key),
        _("%s has been prodded.") % found.name,
    )


@require_http_methods(["GET", "POST"])
@login_required
def warn(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    viewer = access.moderator(request, slug)
    found = access.seat(viewer, seat)
    return ask(
        request,
        viewer,
        WarningForm(posted(request)),
        lambda data: conduct.give_warning(viewer, found.key, data["text"], seen=data["seen"]),
        done=_("%s has been warned.") % found.name,
        back=dashboard_page(viewer, "seat", seat),
        heading=_("Warn %s") % found.name,
        button=_("Send the warning"),
    )


@require_http_methods(["GET", "POST"])
@login_required
def replace(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    viewer = access.moderator(request, slug)
    found, waiting = access.seat(viewer, seat), people.waiting_list(viewer)
    return ask(
        request,
        viewer,
        ReplacementForm(posted(request), initial={"newcomer": waiting[0][0] if waiting else ""}),
        lambda data: replacing.replace(
            viewer, found.key, data["newcomer"], data["reason"], seen=data["seen"]
        ),
        done=_("%s's seat has a new player.") % found.name,
        back=dashboard_page(viewer),
        template="moderating/replace",
        name=found.name,
        waiting=waiting,
    )


@require_http_methods(["GET", "POST"])
@login_required
def people_page(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    form = TableRulesForm(posted(request), initial=game_settings.current(viewer))
    return ask(
        request,
        viewer,
        form,
        lambda data: conduct.set_rules(viewer, form.settings(), seen=data["seen"]),
        done=_("The table rules are saved."),
        back=dashboard_page(viewer, "people"),
        template="moderating/people",
        waiting=people.waiting_list(viewer),
        moderators=people.moderators(viewer.game),
        players=people.players(viewer),
    )


@require_http_methods(["GET", "POST"])
@login_required
def hide(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    viewer = access.moderator(request, slug)
    channel = access.channel(viewer, handle)
    found = access.post(viewer, channel, post)
    hidden = request.POST.get("hidden", "" if found.hidden else "yes") == "yes"
    heading = (_("Hide post %d") if hidden else _("Show post %d again")) % post
    return ask(
        request,
        viewer,
        LoggedForm(posted(request)),
        lambda data: conduct.set_hidden(viewer, found, data["reason"], hidden=hidden),
        done=_("Done, and logged."),
        back=post_address(viewer, channel, post),
        heading=heading,
        text=_(
            "Its author is told your reason. Moderators can still read it, and its vote stands."
        ),
        quoted=posts.revisions(found)[-1][1],
        extra={"hidden": "yes" if hidden else "no"},
    )
