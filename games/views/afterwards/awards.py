from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import access
from games.forms.afterwards.award_form import AwardForm
from games.selectors.afterwards import awards, series
from games.services.afterwards import award_votes
from games.views.replies import press, show, submitted
from mafia_site.accounts.views.submissions import posted


@require_http_methods(["GET", "POST"])
def vote(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, form = access.viewer(request, slug), None
    if (standing := awards.standing(viewer)) is None:
        raise Http404
    if standing.may_vote:
        form = AwardForm(posted(request), awards.questions(viewer))
        if submitted(form, lambda data: award_votes.cast(viewer, data)):
            messages.success(request, _("Your votes are saved."))
            return redirect(request.path)
    elif request.method == "POST":  # The service says why not.
        return press(request, request.path, lambda: award_votes.cast(viewer, {}))
    name = series.name(viewer)
    return show(request, viewer, "afterwards/awards", awards=standing, form=form, series=name)
