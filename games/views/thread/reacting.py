"""A post's reactions: the page that names who gave them, and its buttons."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games import access
from games.forms.play import move_forms
from games.selectors.thread import posts, reactions
from games.services.locking import Declined
from games.services.thread import reacting
from games.views.play.game_pages import post_address
from games.views.replies import show
from mafia_site.web.middleware import is_htmx


@require_safe
def who_reacted(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    viewer, now = access.reader(request, slug), timezone.now()
    channel = access.channel(viewer, handle)
    return show(
        request,
        viewer,
        "thread/who_reacted",
        channel=channel,
        post=posts.one(viewer, channel, access.post(viewer, channel, post), now),
        why_not=reactions.why_not(viewer, channel, now),
    )


@require_POST
@login_required
def react(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    viewer, form = access.started(request, slug), request.POST
    channel = access.channel(viewer, handle)
    try:
        reacting.react(
            viewer,
            handle,
            post,
            form.get("take_back", form.get("emoji", "")),
            phase=move_forms.number(form, "phase"),
            take_back="take_back" in form,
            nameless="nameless" in form,
        )
    except Declined as declined:
        if is_htmx(request):
            return HttpResponse(str(declined), content_type="text/plain; charset=utf-8", status=409)
        messages.error(request, str(declined))
        return redirect(post_address(viewer, channel, post).partition("#")[0] + "#main")
    if is_htmx(request):
        return HttpResponse(status=204)
    return redirect(post_address(viewer, channel, post))
