from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import access
from games.forms.hosting.game_form import CallOffForm
from games.forms.hosting.partners import ShareForm
from games.selectors.hosting import signup
from games.selectors.play import replacements
from games.services.hosting import partners, signups
from games.views.hosting import avoiding
from games.views.replies import press, show, submitted
from mafia_site.accounts.views.submissions import posted, signed_in


@require_safe
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    address = access.invited_to(token).get_absolute_url()
    response = redirect(address)
    response.set_cookie(
        access.INVITATION_COOKIE,
        token,
        max_age=timedelta(days=365),
        path=address,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_POST
@login_required
def join(request: HttpRequest, slug: str) -> HttpResponse:
    return avoiding.join_or_warn(request, access.viewer(request, slug))


@require_POST
@login_required
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.viewer(request, slug)
    return press(request, viewer.game.get_absolute_url(), lambda: signups.leave(viewer))


@require_http_methods(["GET", "POST"])
@login_required
def share(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.viewer(request, slug)
    game, owners = viewer.game, signup.seats_to_share(viewer)
    if request.method == "GET" and not owners:
        return redirect(game.url)
    if barred := replacements.why_not(game, signed_in(request), to_them=True):
        messages.error(request, barred)
        return redirect(game.url)
    form = ShareForm(posted(request), owners, is_anonymous=game.anonymous)
    despite = avoiding.despite(request)
    if submitted(
        form, lambda got: partners.ask(viewer, got["owner"], got.get("name", ""), despite)
    ):
        return redirect(game.url)
    return show(
        request,
        viewer,
        "ask",
        form=form,
        heading=_("Share a seat"),
        text=_("If they agree, the two of you play as one: one name, one role and one vote."),
        button=_("Ask them"),
        **avoiding.warning(request, viewer),
    )


@require_POST
@login_required
def answer_partner(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, name = access.viewer(request, slug), request.POST.get("name", "")
    agrees = request.POST.get("do") == "agree"
    return press(request, viewer.game.url, lambda: partners.answer(viewer, name, agrees=agrees))


@require_POST
@login_required
def manage(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, name = access.host(request, slug), request.POST.get("name", "")
    act = {
        "start": lambda: signups.start_now(viewer),
        "add-bots": lambda: signups.fill_with_bots(viewer),
        "remove-bots": lambda: signups.remove_bots(viewer),
        "remove": lambda: signups.remove(viewer, name),
        "immune": lambda: signups.set_immunity(viewer, name, immune=True),
        "not-immune": lambda: signups.set_immunity(viewer, name, immune=False),
    }.get(request.POST.get("do", ""))
    if act is None:
        raise Http404
    return press(request, viewer.game.get_absolute_url(), act)


@require_http_methods(["GET", "POST"])
@login_required
def call_off(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, form = access.host(request, slug), CallOffForm(posted(request))
    if submitted(form, lambda data: signups.call_off(viewer, data["why"])):
        return redirect(viewer.game.get_absolute_url())
    return show(
        request,
        viewer,
        "ask",
        form=form,
        heading=_("Call this game off?"),
        text=_("Everyone who has joined will be told. It cannot be opened again."),
        button=_("Call it off"),
        danger=True,
    )
