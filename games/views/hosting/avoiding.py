"""A member's avoid list, and its warning before they join a game."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import access
from games.access import Viewer
from games.forms.fields import tidy
from games.forms.moderating.people import MemberForm
from games.selectors.hosting import avoided
from games.services import limits
from games.services.hosting import avoiding, signups
from games.services.locking import Declined
from games.views.replies import back, press, show, submitted
from mafia_site.accounts.views.submissions import posted, signed_in


@require_http_methods(["GET", "POST"])
@login_required
def avoid_list(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if name := tidy(request.POST.get("remove", "")):
        done = _("%s is off your list.") % name
        return press(request, request.path, lambda: avoiding.remove(user, name), done)
    form = MemberForm(posted(request), initial={"member": request.GET.get("member", "")})
    if submitted(form, lambda data: avoiding.add(user, data["member"])):
        messages.success(request, _("%s is on your list.") % form.cleaned_data["member"])
        return redirect(request.path)
    context = {"form": form, "avoided": avoided.by(user), "most": limits.AVOIDED.most}
    return render(request, "games/hosting/avoid_list.html", context)


def despite(request: HttpRequest) -> list[str]:
    """The members whom the form's page warned of."""
    return request.POST.get("despite", "").split()


def warning(request: HttpRequest, viewer: Viewer) -> dict[str, object]:
    """What `games/ask.html` needs to warn the member, and to send back whom it warned of."""
    if not (found := avoided.in_game(viewer.game, signed_in(request))):
        return {}
    members = " ".join(str(each.member) for each in found)
    return {"warning": avoided.warning(found), "extra": {"despite": members}}


def join_or_warn(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        signups.join(viewer, despite(request))
    except avoiding.Unwarned:
        return redirect("join_anyway", viewer.game.slug)
    except Declined as declined:
        messages.error(request, str(declined))
    return redirect(back(request, viewer.game.url))


@require_http_methods(["GET", "POST"])
@login_required
def join_anyway(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.viewer(request, slug)
    if request.method == "POST":
        return join_or_warn(request, viewer)
    if not (warned := warning(request, viewer)):
        return redirect(viewer.game.url)
    return show(
        request,
        viewer,
        "ask",
        form="",
        heading=_("Join this game?"),
        text=_("You have not joined yet. Whichever you choose, nobody is told of your list."),
        button=_("Join anyway"),
        **warned,
    )
