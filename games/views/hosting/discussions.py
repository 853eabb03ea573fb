"""The sign-up thread and the review of a cast. The review of a draft shares their forms."""

from collections.abc import Callable
from functools import partial

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from games import access
from games.access import discussions
from games.access.discussions import Discussion
from games.forms.hosting.discussions import CommentForm, ReviewerForm
from games.forms.play.move_forms import number
from games.selectors.hosting import comments, reviews
from games.selectors.theme import book as themes
from games.services.hosting import comments as commenting
from games.services.hosting import reviews as reviewing
from games.views.replies import back, feedback, press, show, submitted
from mafia_site.web.middleware import is_htmx

Draw = Callable[..., HttpResponse]


def _thread(request: HttpRequest, found: Discussion, draw: Draw) -> HttpResponse:
    """Answer a thread's own forms, or else draw its page."""
    do = request.POST.get("do", "comment") if request.method == "POST" else ""
    if do in ("remove", "restore"):
        which, removed = number(request.POST, "number"), do == "remove"
        return press(
            request, found.url, lambda: commenting.set_removed(found, which, removed=removed)
        )
    form = CommentForm(request.POST if do == "comment" else None)
    is_sent = submitted(form, lambda data: commenting.add(found, data["text"]))
    error = " ".join(str(each) for errors in form.errors.values() for each in errors)
    if form.is_bound and is_htmx(request):
        reply = feedback(request, error, "error")
        return trigger_client_event(reply, "sent") if is_sent else reply
    if is_sent:
        return redirect(f"{back(request, found.url)}#comment-form")
    thread = comments.page(found, request.GET.get("page"))
    return draw(comments=thread, comment_text=form["text"].value(), comment_error=error)


def review(request: HttpRequest, found: Discussion, draw: Draw) -> HttpResponse:
    """Answer any form of a review, or else draw its page. The invited see only the warning."""
    do, name = request.POST.get("do"), request.POST.get("name", "")
    if do == "accept":
        return press(request, found.url, lambda: reviewing.accept(found))
    if do == "step-down":
        done = _("You are not reviewing %s.") % found.title
        return press(request, "/", lambda: reviewing.step_down(found), done)
    if do == "withdraw":
        return press(request, found.url, lambda: reviewing.withdraw(found, name))
    if not found.may_read:
        about = {"title": found.title, "is_draft": not found.viewer, "is_open": found.is_open}
        return render(request, "games/discussions/invited.html", about)
    form = ReviewerForm(request.POST if do == "invite" else None)
    if submitted(form, lambda data: reviewing.invite(found, data["member"])):
        return redirect(found.url)
    return _thread(request, found, partial(draw, form=form, reviewers=reviews.reviewers(found)))


@require_http_methods(["GET", "POST"])
def signup_thread(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.reader(request, slug, started=False)
    if request.method == "POST" and viewer.user is None:
        if viewer.borrowed:
            raise Http404
        return redirect_to_login(viewer.game.url)
    has_review = viewer.moderates or reviews.standing(viewer) == "reviewer"
    draw = partial(show, request, viewer, "discussions/signup_thread", has_review=has_review)
    return _thread(request, discussions.signup_thread(viewer), draw)


@require_http_methods(["GET", "POST"])
@login_required
def cast_review(request: HttpRequest, slug: str) -> HttpResponse:
    found = discussions.cast_review(request, slug)

    def draw(**context: object) -> HttpResponse:
        assert found.viewer is not None
        cast, book = reviews.cast_and_rules(found)
        theme = themes.read(found.viewer) if found.viewer.game.is_themed else None
        context |= {"cast": cast, "book": book, "theme": theme}
        return show(request, found.viewer, "discussions/review", **context)

    return review(request, found, draw)
