from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.ratings import formula
from games.ratings.forms import PageForm, SeasonForm
from games.ratings.models import ALL_TIME
from games.ratings.selectors import boards
from games.ratings.services import listing, progress, seasons
from games.views.replies import submitted
from mafia_site.accounts.models import User
from mafia_site.accounts.policy import admin_required
from mafia_site.accounts.views.submissions import posted, signed_in

TERMS = {"start": round(formula.NEWCOMER.mu), "fewest": formula.FEWEST_PEOPLE}


@require_safe
def leaderboard(request: HttpRequest, number: int = ALL_TIME) -> HttpResponse:
    periods, start = boards.seasons(), PageForm(request.GET)
    season = None if number == ALL_TIME else _season(periods, number)
    bounds = start.cleaned_data if start.is_valid() else {}
    rows, links = boards.page(number, bounds.get("after"), bounds.get("before"))
    viewer = request.user
    own = boards.figures_of(viewer, number, own=True) if isinstance(viewer, User) else None
    context = {"seasons": periods, "season": season, "rows": rows, "links": links, "own": own}
    return render(request, "ratings/leaderboard.html", {**context, **TERMS})


@require_safe
def explanation(request: HttpRequest) -> HttpResponse:
    return render(request, "ratings/explanation.html", TERMS)


@login_required
@require_POST
def hide(request: HttpRequest) -> HttpResponse:
    member, hidden = signed_in(request), request.POST.get("hidden") != "no"
    listing.set_hidden(member, hidden)
    done = _("Only you can see your rating now.") if hidden else _("Others can see your rating.")
    messages.success(request, done)
    return redirect(member)


@admin_required
@require_POST
def take_off(request: HttpRequest, pk: int) -> HttpResponse:
    """A ban alone leaves a member listed, since one that showed could unmask an alias."""
    listing.set_hidden(get_object_or_404(User.objects.people(), pk=pk, is_active=False), True)
    messages.success(request, _("They are off the leaderboard."))
    return redirect("admin_member", pk)


@admin_required
def administer(request: HttpRequest) -> HttpResponse:
    form = SeasonForm(posted(request))
    if submitted(form, lambda data: seasons.start(data["name"])):
        messages.success(request, _("%s has begun.") % form.cleaned_data["name"])
        return redirect("admin_ratings")
    context = {"form": form, "seasons": boards.seasons(), "is_rebuilding": boards.is_rebuilding()}
    return render(request, "ratings/admin.html", context)


@admin_required
def rename_season(request: HttpRequest, number: int) -> HttpResponse:
    form = SeasonForm(posted(request), initial={"name": _season(boards.seasons(), number).name})
    if submitted(form, lambda data: seasons.rename(number, data["name"])):
        messages.success(request, _("Saved."))
        return redirect("admin_ratings")
    return render(request, "ratings/admin_season.html", {"form": form})


@admin_required
@require_POST
def rebuild(request: HttpRequest) -> HttpResponse:
    progress.rebuild()
    return redirect("admin_ratings")


def _season(periods: list[boards.Period], number: int) -> boards.Period:
    for each in periods:
        if each.number == number:
            return each
    raise Http404
