"""Orders, ballots, the ready mark, the graveyard and catching up."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import access, engine
from games.access import Viewer
from games.forms.play import move_forms
from games.forms.play.move_forms import number, word
from games.selectors.play import catch_up
from games.selectors.play.order_sheet import Attempt
from games.services.customs import pregame
from games.services.locking import Declined
from games.services.play import bots, orders
from games.services.thread import posting
from games.views.play.game_pages import draw
from games.views.replies import feedback, show, submitted
from mafia_site.accounts.views.submissions import posted
from mafia_site.web.middleware import is_htmx


def _homeless_text(viewer: Viewer, order: engine.Order) -> str:
    """A refused order's text, if its form has gone with the phase and so cannot keep it."""
    ability = viewer.game.setup.abilities.get(order.ability)
    has_form = any((o.actor, o.ability) == (order.actor, order.ability) for o in viewer.offers)
    return order.choice or "" if ability and ability.text and not has_form else ""


def _tab(request: HttpRequest) -> str:
    """Where an order's form is: a poll's is beside the votes."""
    return "votes" if request.POST.get("tab") == "votes" else "role"


def _answer(
    request: HttpRequest,
    viewer: Viewer,
    tab: str,
    act: Callable[[], str | None],
    attempt: Attempt | None = None,
) -> HttpResponse:
    """Run a move and answer it. `act` may return a remark; success itself shows on the page."""
    try:
        remark = act() or ""
    except Declined as declined:
        if is_htmx(request):
            return feedback(request, str(declined), "error")
        fresh = access.player(request, viewer.game.slug)
        unsent = _homeless_text(fresh, attempt.order) if attempt else ""
        return draw(
            request, fresh, fresh.thread, attempt, tab=tab, error=str(declined), unsent=unsent
        )
    bots.answer_now(viewer)
    if is_htmx(request):
        return feedback(request, remark, "info")
    if remark:
        messages.info(request, remark)
    return redirect(f"{viewer.game.get_absolute_url()}?tab={tab}")


@require_POST
@login_required
def order(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, data = access.player(request, slug), request.POST
    given = move_forms.order(data, viewer.audience)

    def give() -> str:
        changed = orders.give(
            viewer, given, phase=number(data, "phase"), clue=move_forms.clue(data)
        )
        return "" if changed else _("That order already stands.")

    return _answer(request, viewer, _tab(request), give, Attempt(given, data.get("clue", "")))


@require_POST
@login_required
def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, data = access.player(request, slug), request.POST
    actor, ability, phase = word(data, "actor"), word(data, "ability"), number(data, "phase")
    return _answer(
        request, viewer, _tab(request), lambda: orders.withdraw(viewer, actor, ability, phase=phase)
    )


@require_POST
@login_required
def vote(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, data = access.player(request, slug), request.POST

    def cast() -> str:
        option, phase = move_forms.option(data), number(data, "phase")
        if data.get("how") == "private":
            changed = orders.vote_privately(viewer, option, phase=phase)
        else:
            changed = posting.vote(viewer, option, phase=phase)
        return "" if changed else _("That is already your vote.")

    return _answer(request, viewer, "votes", cast)


@require_POST
@login_required
def ready(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, data = access.player(request, slug), request.POST
    wanted, phase = data.get("ready") == "yes", number(data, "phase")
    return _answer(
        request, viewer, "thread", lambda: orders.mark_ready(viewer, ready=wanted, phase=phase)
    )


@require_POST
@login_required
def confirm_role(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.player(request, slug)
    return _answer(request, viewer, "role", lambda: pregame.confirm(viewer))


@require_http_methods(["GET", "POST"])
@login_required
def graveyard(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.player(request, slug)
    form = forms.Form(posted(request))
    if submitted(form, lambda _data: orders.enter_graveyard(viewer)):
        fresh = access.player(request, slug)
        return redirect((access.graveyard(fresh) or fresh.thread).url)
    return show(
        request,
        viewer,
        "ask",
        form=form,
        heading=_("Enter the graveyard?"),
        text=_(
            "There you may talk about roles with the other dead. Once you are in, you can never "
            "be resurrected in this game. The living are not told who has entered."
        ),
        button=_("Enter for good"),
        danger=True,
    )


@require_http_methods(["GET", "HEAD"])
@login_required
def catching_up(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.player(request, slug)
    return show(request, viewer, "catch_up", digest=catch_up.digest(viewer))
