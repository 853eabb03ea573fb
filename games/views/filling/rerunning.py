from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import access, setups
from games.forms.filling.filling_forms import RerunForm
from games.selectors.filling import rerun
from games.selectors.hosting import game_settings
from games.services.filling import rerunning
from games.views.hosting.game_form import made_by_form
from mafia_site.accounts import policy
from mafia_site.accounts.views.submissions import posted, signed_in


@require_http_methods(["GET", "POST"])
@login_required
def run_again(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, user = access.host(request, slug), signed_in(request)
    if not rerun.is_offered(viewer):
        messages.error(request, _("Only a finished game can be run again, and no practice game."))
        return redirect(viewer.game.url)
    if not policy.may_host(user):
        return redirect("choose_setup")
    old = viewer.game
    try:
        definition = setups.load(old.frozen_setup.source)
    except setups.SetupError as error:
        messages.error(request, f"{_('This game’s setup can no longer be hosted.')} {error}")
        return redirect(old.url)
    form = RerunForm(
        posted(request),
        definition=definition,
        series=game_settings.series_of(user),
        initial={**rerun.initial(viewer), "invites": rerunning.may_invite(old)},
        has_theme=rerun.has_theme(viewer),
    )

    def make() -> str:
        data = form.cleaned_data
        return rerunning.run_again(
            viewer,
            form.settings(),
            new_series=data["new_series"],
            invites=data["invites"],
            themed=data.get("themed", False),
        )

    return made_by_form(request, form, make, accent=old.setup.accent, again=old.title)
