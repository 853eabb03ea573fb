"""A member reports a post, a comment, a profile or another member."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import access
from games.access import Viewer, discussions
from games.safety.forms import ComplaintForm
from games.safety.selectors import subjects
from games.safety.selectors.subjects import Subject
from games.safety.services import filing
from games.views.replies import show, submitted
from mafia_site.accounts.models import User
from mafia_site.accounts.views.submissions import posted, signed_in


@require_http_methods(["GET", "POST"])
@login_required
def post(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    viewer = access.started(request, slug)
    channel = access.channel(viewer, handle)
    subject = subjects.of_post(viewer, channel, access.post(viewer, channel, post))
    heading = _("Report post %d to the administrators") % post
    return _in_a_game(request, viewer, subject, heading, f"{channel.url}posts/{post}/")


@require_http_methods(["GET", "POST"])
@login_required
def comment(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    thread = discussions.signup_thread(access.viewer(request, slug))
    subject = subjects.of_comment(
        get_object_or_404(thread.comments, number=number, is_removed=False)
    )
    return _of_an_account(request, subject, _("Report a comment by %s") % subject.name, thread.url)


@require_http_methods(["GET", "POST"])
@login_required
def seat(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    viewer = access.started(request, slug)
    subject = subjects.of_seat(viewer.game, access.seat(viewer, seat))
    heading = _("Report the profile of %s") % subject.name
    return _in_a_game(request, viewer, subject, heading, reverse("profiles", args=[slug]))


@require_http_methods(["GET", "POST"])
@login_required
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(User.objects.people(), pk=pk)
    heading = _("Report the profile of %s") % found.username
    return _of_an_account(request, subjects.of_profile(found), heading, found.get_absolute_url())


@require_http_methods(["GET", "POST"])
@login_required
def member(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(User.objects.people(), pk=pk)
    heading = _("Report %s") % found.username
    return _of_an_account(request, subjects.of_member(found), heading, found.get_absolute_url())


def _of_an_account(request: HttpRequest, subject: Subject, heading: str, back: str) -> HttpResponse:
    games = subjects.running_games(signed_in(request))
    form = ComplaintForm(posted(request), games=games, explains=subject.kind == "member")
    if submitted(
        form, lambda data: _file(request, subjects.sealed_with(subject, data.get("game")), data)
    ):
        return redirect(back)
    context = _context(request, subject, form, back) | {"heading": heading}
    if games:  # The form's own question says who will read it.
        context["readers"] = []
    return render(request, "games/safety/complain.html", context)


def _in_a_game(
    request: HttpRequest, viewer: Viewer, subject: Subject, heading: str, back: str
) -> HttpResponse:
    form = ComplaintForm(posted(request), may_call=subjects.may_call(subject))
    if submitted(form, lambda data: _file(request, subject, data)):
        return redirect(back)
    context = _context(request, subject, form, back)
    return show(request, viewer, "safety/complain_in_game", heading=heading, **context)


def _file(request: HttpRequest, subject: Subject, data: Mapping[str, Any]) -> None:
    reporter, reason = signed_in(request), data["reason"]
    filing.file(reporter, subject, reason, data["words"], calls=data.get("calls", False))
    told = subjects.who_reads(subject, reporter, reason)
    messages.success(request, " ".join([_("Your report is sent."), *told]))


def _context(
    request: HttpRequest, subject: Subject, form: ComplaintForm, back: str
) -> dict[str, Any]:
    reporter = signed_in(request)
    return {
        "form": form,
        "back": back,
        "text": subject.text,
        # A refused form keeps what was typed, and says why itself.
        "why_not": "" if form.is_bound else filing.why_not(reporter, subject),
        "readers": subjects.who_reads(subject, reporter),
        "has_one_administrator": subjects.has_one_administrator(),
    }
