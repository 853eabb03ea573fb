from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games import access
from games.forms.hosting.game_form import GameForm
from games.selectors.filling import coming
from games.selectors.hosting import catalogue
from games.selectors.hosting import game_settings as starting_point
from games.services.hosting import new_games
from games.services.locking import Declined
from games.views.replies import submitted
from mafia_site.accounts import policy
from mafia_site.accounts.views.submissions import posted, signed_in
from mafia_site.web.middleware import is_htmx


@require_safe
@login_required
def choose_setup(request: HttpRequest) -> HttpResponse:
    shelves = catalogue.shelves(signed_in(request), request.GET.get("page"))
    context = {"shelves": shelves, "known": catalogue.known_setups()}
    return render(request, "games/hosting/choose.html", context)


def _is_sent(request: HttpRequest, form: GameForm) -> bool:
    """Whether the host has finished, and is not just changing the cast."""
    if is_htmx(request) or form.cast.is_pressed:
        form.errors.clear()
        return False
    return True


def _warn(request: HttpRequest, form: GameForm) -> None:
    for doubt in form.cast.doubts[:5]:
        messages.warning(request, doubt)


def _form_page(request: HttpRequest, form: GameForm, **context: object) -> HttpResponse:
    # Under htmx only the cast is asked for, after a change of seats or of a role.
    template = "games/hosting/redrawn.html" if is_htmx(request) else "games/hosting/form.html"
    queue = "" if is_htmx(request) else coming.rules_in_words(policy.current())
    return render(request, template, {"form": form, "queue": queue, **context})


@require_http_methods(["GET", "POST"])
@login_required
def create(request: HttpRequest, key: str) -> HttpResponse:
    user = signed_in(request)
    entry = catalogue.entry(key, user)
    if not policy.may_host(user):
        return redirect("choose_setup")
    form = GameForm(
        posted(request),
        definition=entry.definition,
        series=starting_point.series_of(user),
        initial=starting_point.defaults(entry.definition, request.GET.get("cast", "")),
    )

    def make() -> str:
        series = form.cleaned_data["new_series"]
        return new_games.create(user, entry.key, entry.source, form.settings(), new_series=series)

    return made_by_form(request, form, make, accent=entry.accent, setup=entry)


def made_by_form(
    request: HttpRequest, form: GameForm, make: Callable[[], str], **context: object
) -> HttpResponse:
    """Go to the game that `make` creates, or show the form until it can."""
    if _is_sent(request, form) and form.is_valid():
        try:
            url = make()
        except Declined as declined:
            form.add_error(None, str(declined))
        else:
            _warn(request, form)
            return redirect(url)
    return _form_page(request, form, **context)


@require_http_methods(["GET", "POST"])
@login_required
def change(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.host(request, slug)
    address = viewer.game.get_absolute_url()
    if viewer.game.phase is not None and request.method == "GET":
        return redirect(address)
    form = GameForm(
        posted(request),
        definition=viewer.game.definition,
        series=starting_point.series_of(signed_in(request)),
        initial=starting_point.current(viewer),
    )
    if _is_sent(request, form) and submitted(
        form, lambda data: new_games.change(viewer, form.settings(), new_series=data["new_series"])
    ):
        messages.success(request, _("The game's settings are saved."))
        _warn(request, form)
        return redirect(address)
    roll = reverse("roll_cast", args=[slug]) if viewer.moderates else ""
    return _form_page(request, form, accent=viewer.game.setup.accent, back=address, roll_url=roll)
