from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import access
from games.forms.fields import tidy
from games.forms.hosting.refusal import RefusalForm
from games.selectors.hosting import refusals
from games.services.hosting import refusing
from games.views.replies import press, show, submitted
from mafia_site.accounts.views.submissions import posted


@require_http_methods(["GET", "POST"])
@login_required
def refuse(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.host(request, slug)
    if not refusals.may_refuse(viewer):
        messages.error(request, _("Sign-ups for this game have closed."))
        return redirect(viewer.game.url)
    if name := tidy(request.POST.get("take_back", "")):
        done = _("%s may join again.") % name
        return press(request, request.path, lambda: refusing.take_back(viewer, name), done)
    names = [each.username for each in refusals.refusable(viewer)]
    form = RefusalForm(posted(request), names)
    if submitted(form, lambda data: refusing.refuse(viewer, data["member"], data["reason"])):
        messages.success(request, _("%s is refused, and told so.") % form.cleaned_data["member"])
        return redirect(request.path)
    refused = refusals.refused(viewer)
    return show(request, viewer, "hosting/refusals", form=form, names=names, refused=refused)
