"""A player's will and whispers, and the way into the spectators' channel."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import access
from games.access import side_talk, spectating
from games.forms.customs.custom_forms import WhisperForm, WillForm
from games.services.customs import watching, wills
from games.services.thread import posting
from games.views.moderating.confirming import ask
from games.views.replies import show, submitted
from mafia_site.accounts.views.submissions import posted


@require_http_methods(["GET", "POST"])
@login_required
def will(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.player(request, slug)
    assert viewer.seat is not None
    if not (viewer.game.allows_wills or request.POST):
        raise Http404
    return ask(
        request,
        viewer,
        WillForm(posted(request), initial={"will": viewer.seat.will}),
        lambda data: wills.write(viewer, data["will"]),
        done=_("Your will is saved."),
        back=f"{viewer.game.url}?tab=role",
        heading=_("Last will"),
        text=_(
            "It is published with your death, unless something hides your role then. Until that "
            "time only the moderators can read it, and you can change it while a phase is open."
        ),
        button=_("Save my will"),
    )


@require_http_methods(["GET", "POST"])
@login_required
def whisper(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.player(request, slug)
    game, sent = viewer.game, list[str]()
    names = {key: game.names[key] for key in game.state.living if key != viewer.audience}
    form = WhisperForm(posted(request), names=names)
    if submitted(
        form, lambda d: sent.append(posting.whisper(viewer, d["to"], d["text"], d["form_token"]))
    ):
        return redirect(sent[0])
    about = _(
        "The table is told to whom you whisper, each time. Only that player and the moderators "
        "can read it until the game ends."
    )
    text = side_talk.why_no_whisper(viewer) or about
    return show(request, viewer, "ask", form=form, heading=_("Whisper"), text=text)


@require_http_methods(["GET", "POST"])
@login_required
def spectate(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, form = access.started(request, slug), forms.Form(posted(request))
    channel = reverse("game", args=[slug, spectating.HANDLE])
    if not (viewer.spectates or viewer.may_spectate):
        raise Http404
    if viewer.spectates or submitted(form, lambda _data: watching.enter(viewer)):
        return redirect(channel)
    warning = _(
        "The dead can post there, so you may learn secrets. Once you are in, you can never take "
        "a seat in this game, and you lose any place on its waiting list."
    )
    if viewer.seat:
        warning = _(
            "There you may talk about roles with spectators and the other dead. Once you are in, "
            "you cannot be brought back. The living are not told who has entered."
        )
    heading, button = _("Join the spectators?"), _("Enter for good")
    return show(
        request, viewer, "ask", form=form, heading=heading, text=warning, button=button, danger=True
    )
