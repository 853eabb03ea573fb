"""Rulings and undo. Each says what it will do, and asks first."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games import access, engine
from games.access import Viewer
from games.forms.clock.clock_forms import UndoForm
from games.forms.moderating.rulings import KINDS, RulingForm
from games.selectors.moderating import log, undoing
from games.selectors.moderating import rulings as forecasts
from games.services.clock import clock_plans
from games.services.moderating import rulings, undo
from games.views.clock.forecasting import ask_with_forecast
from games.views.moderating.confirming import caught_up, dashboard_page
from games.views.replies import show, submitted
from mafia_site.accounts.views.submissions import posted


@require_safe
@login_required
def choose(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    kinds = [(key, kind.title, kind.about, kind.icon) for key, kind in KINDS.items()]
    return show(request, viewer, "moderating/rulings", kinds=kinds)


def _forecast(viewer: Viewer, form: RulingForm) -> forecasts.Forecast | None:
    try:
        return forecasts.forecast(viewer, form.ruling(form.cleaned_data))
    except engine.Refused as refused:
        form.add_error(None, viewer.narrator.refusal(refused.refusal))
        return None


@require_http_methods(["GET", "POST"])
@login_required
def rule(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    if kind not in KINDS:
        raise Http404
    initial = {"seat": request.GET.get("seat"), "seen": log.mark(viewer)}
    form = KINDS[kind](posted(request), viewer=viewer, initial=initial)
    if not form.is_complete:
        form.errors.clear()
    forecast = _forecast(viewer, form) if form.is_complete and form.is_valid() else None
    # The moderator confirms the forecast that was shown. If it has changed since, ask again.
    shown = salted_hmac("forecast", repr(forecast)).hexdigest()
    if forecast and request.POST.get("confirmed") == shown:
        ruling, decides = form.ruling(form.cleaned_data), bool(forecast.ending)
        if submitted(
            form,
            lambda data: rulings.rule(
                viewer, ruling, data["reason"], seen=data["seen"], may_decide=decides
            ),
        ):
            messages.success(request, _("Done, and logged."))
            return redirect(dashboard_page(viewer, "review" if kind == "fate" else "dashboard"))
        viewer = caught_up(request, viewer, form)
    elif form.is_bound and (changes := log.changes_since(viewer, request.POST.get("seen", ""))):
        form.add_error(None, log.overtaken(changes))
        viewer = caught_up(request, viewer, form)
    return show(request, viewer, "moderating/ruling", form=form, forecast=forecast, shown=shown)


@require_http_methods(["GET", "POST"])
@login_required
def undo_close(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.moderator(request, slug)
    return ask_with_forecast(
        request,
        viewer,
        UndoForm(posted(request)),
        clock_plans.undo,
        lambda data: undo.undo(
            viewer, data["reason"], unlock=data["unlock"], time=data["time"], seen=data["seen"]
        ),
        done=_("The close is undone, and the game is paused. Resume it when you are ready."),
        back=dashboard_page(viewer),
        template="moderating/undo",
        exposure=undoing.exposure(viewer),
    )
