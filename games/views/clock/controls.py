from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import access
from games.access import Viewer
from games.forms.clock.clock_forms import BreakForm, DeadlineForm, ShiftForm
from games.forms.hosting.settings import TimetableForm
from games.forms.moderating.logged import LoggedForm
from games.forms.play.move_forms import number, word
from games.selectors.clock import game_time
from games.selectors.hosting import game_settings
from games.selectors.moderating import log
from games.selectors.moderating.clock_forecast import Plan
from games.services.clock import clock_plans, timing
from games.views.clock.forecasting import ask_with_forecast
from games.views.moderating.confirming import dashboard_page
from games.views.replies import press
from mafia_site.accounts.views.submissions import posted

Control = tuple[type[LoggedForm], Callable[..., Plan], Callable[..., None], str, str]


def _is_held(viewer: Viewer) -> bool:
    return viewer.phase.status == "review"


def _what_closing_does(viewer: Viewer) -> str:
    game, phase = viewer.game, viewer.phase
    if phase.is_pregame:
        text = _("%s begins, and whoever has not confirmed is listed for replacement.")
        return text % viewer.narrator.phase(phase.turn)
    if game.twilight_length and phase.kind == "day" and not phase.stage:
        return _("The votes become final, and twilight begins.")
    if game.review_hold:
        return _("Orders and votes lock as they stand, and the review hold begins.")
    return _("The report and results go out at once. What players read cannot be unread.")


def _controls(viewer: Viewer) -> dict[str, Control]:
    """For each control: its form, its plan, its service, its heading and what it will do."""
    phase, held = game_time.phase_name(viewer.game, viewer.phase), _is_held(viewer)
    timed = _("the review of %s") % phase if held else phase
    told = _("The players are told in the game thread.")
    return {
        "shorten": (ShiftForm, clock_plans.shorten, timing.shorten, _("Shorten %s") % timed, told),
        "move": (
            DeadlineForm,
            clock_plans.move_deadline,
            timing.move_deadline,
            _("Move the deadline of %s") % timed,
            told,
        ),
        "pause": (
            LoggedForm,
            clock_plans.pause,
            timing.pause,
            _("Pause the review") if held else _("Pause the game"),
            _("Nothing goes out until you resume or publish. The thread and orders stay locked.")
            if held
            else _("The clock, the game thread and orders all freeze. Private channels stay open."),
        ),
        "resume": (
            LoggedForm,
            clock_plans.resume,
            timing.resume,
            _("Resume the review") if held else _("Resume the game"),
            _("The clock runs on from where it stopped. With no time left, it closes at once."),
        ),
        "unlock": (
            LoggedForm,
            clock_plans.unchanged,
            timing.unlock_orders,
            _("Unlock orders and votes"),
            told,
        ),
        "close": (
            LoggedForm,
            clock_plans.close_now,
            timing.close_now,
            _("End the pregame") if viewer.phase.is_pregame else _("Close %s now") % phase,
            _what_closing_does(viewer),
        ),
        "publish": (
            LoggedForm,
            clock_plans.publish_now,
            timing.publish_now,
            _("Publish %s now") % phase,
            _("The report and results go out at once. What players read cannot be unread."),
        ),
        "break": (
            BreakForm,
            clock_plans.add_break,
            timing.add_break,
            _("Plan a break"),
            _("The clock stops, and deadlines move to match. Players can still post and vote."),
        ),
    }


def _ask(request: HttpRequest, viewer: Viewer, control: Control, back: str) -> HttpResponse:
    form_class, plan, service, heading, text = control
    return ask_with_forecast(
        request,
        viewer,
        form_class(posted(request), needs_reason=False),
        plan,
        lambda data: service(viewer, **data),
        done=_("Done."),
        back=back,
        heading=heading,
        text=text,
    )


@require_http_methods(["GET", "POST"])
@login_required
def control(request: HttpRequest, slug: str, action: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    found = _controls(viewer).get(action)
    if found is None:
        raise Http404
    back = dashboard_page(viewer, "clock" if action == "break" else "dashboard")
    return _ask(request, viewer, found, back)


@require_http_methods(["GET", "POST"])
@login_required
def extend(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.host(request, slug)
    if viewer.game.phase is None or not (viewer.moderates or viewer.seat):
        raise Http404
    heading = _("Lengthen the review") if _is_held(viewer) else _("Give everyone more time")
    words = (heading, _("The players are told in the game thread."))
    back = dashboard_page(viewer, "dashboard" if viewer.moderates else "game")
    return _ask(request, viewer, (ShiftForm, clock_plans.extend, timing.extend, *words), back)


@require_http_methods(["GET", "POST"])
@login_required
def timetable(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    form = TimetableForm(posted(request), initial=game_settings.current(viewer), needs_reason=False)
    return ask_with_forecast(
        request,
        viewer,
        form,
        clock_plans.set_timing,
        lambda data: timing.set_timing(viewer, form.settings(), data["reason"], seen=data["seen"]),
        done=_("The timetable is saved."),
        back=dashboard_page(viewer, "clock"),
        template="moderating/clock",
        breaks=clock_plans.breaks_to_cancel(viewer.game, timezone.now()),
        seen=log.mark(viewer),
    )


@require_POST
@login_required
def cancel_break(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, data = access.moderator(request, slug), request.POST
    return press(
        request,
        dashboard_page(viewer, "clock"),
        lambda: timing.cancel_break(viewer, number(data, "place"), seen=word(data, "seen")),
    )
