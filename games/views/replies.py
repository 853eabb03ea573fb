"""Answer a form: with a message beside it under htmx, and otherwise with a whole page."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import trigger_client_event

from games.access import Viewer
from games.live import counters
from games.selectors.hosting import link_preview
from games.selectors.play import duties, game_page
from games.services.locking import Declined


def show(request: HttpRequest, viewer: Viewer, template: str, **context: Any) -> HttpResponse:
    """A page inside the game's frame."""
    context |= {
        "frame": game_page.frame(viewer),
        "owed": duties.owed(viewer),
        "now": timezone.now(),
        "pulse": counters.token(viewer.game, viewer.audience),
    }
    in_a_channel = request.resolver_match and request.resolver_match.kwargs.get("handle")
    if not in_a_channel and "link_preview" not in context:
        context["link_preview"] = link_preview.of(viewer)
    return render(request, f"games/{template}.html", context)


def feedback(request: HttpRequest, text: str, tone: str, **context: Any) -> HttpResponse:
    """A message beside the form. It also makes the page fetch whatever has changed."""
    response = render(request, "games/feedback.html", {"text": text, "tone": tone, **context})
    return trigger_client_event(response, "refresh")


def back(request: HttpRequest, default: str) -> str:
    wanted = request.POST.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else default


def press(request: HttpRequest, to: str, act: Callable[[], object], done: str = "") -> HttpResponse:
    """Act on a button and redirect. For forms with nothing typed in them to preserve."""
    try:
        act()
    except Declined as declined:
        messages.error(request, str(declined))
    else:
        if done:
            messages.success(request, done)
    return redirect(back(request, to))


def submitted(form: forms.Form, act: Callable[[Mapping[str, Any]], object]) -> bool:
    """Act on a valid form. A refusal becomes the form's error, so that nothing typed is lost."""
    if not form.is_valid():
        return False
    try:
        act(form.cleaned_data)
    except Declined as declined:
        form.add_error(None, str(declined))
        return False
    return True
