"""Posting, quoting, editing, and flagging a post to the moderators."""

from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from games import access, markup
from games.access import Viewer
from games.forms.moderating.people import ReasonForm
from games.forms.play import move_forms
from games.selectors.play import people
from games.selectors.thread import composing, posts
from games.services.locking import Declined
from games.services.moderating import conduct
from games.services.play import bots
from games.services.study import notebook
from games.services.thread import posting
from games.views.play.game_pages import draw, post_address
from games.views.replies import feedback, show, submitted
from games.views.thread.pictures import attached
from mafia_site.accounts.views.submissions import posted
from mafia_site.web.middleware import is_htmx


def _anyway(declined: Declined, draft: posting.Draft) -> dict[str, str]:
    """The buttons for sending a held post after all, as {value of `anyway`: label}."""
    if isinstance(declined, posting.VoteHeld):
        claims = " claims" * draft.despite_claims
        offered = {f"for:{meant}{claims}": label for meant, label in declined.near.items()}
        plain = _("Send it without a vote")
        if declined.is_of_an_order:
            plain = _("Send it with no vote or order")
        return {**offered, f"vote{claims}": plain}
    if isinstance(declined, posting.ClaimHeld):
        vote = f"for:{draft.meant} " if draft.meant else "vote " * draft.without_vote
        return {f"{vote}claims": _("Send it anyway")}
    return {}


def _with_picture(
    request: HttpRequest, viewer: Viewer, handle: str, draft: posting.Draft
) -> posting.Draft:
    """With JavaScript off a picture comes in the form itself, and goes at the end of the text."""
    if picture := attached(request, viewer, handle):
        return replace(draft, text=f"{draft.text.rstrip()}\n\n{picture}".lstrip("\r\n"))
    return draft


def _preview(
    request: HttpRequest, viewer: Viewer, channel: access.Channel, text: str
) -> HttpResponse:
    preview = composing.preview(viewer, channel, text)
    if request.POST["preview"] == "vote":  # the live check of the vote, while typing
        preview = replace(preview, html=SafeString())
    if is_htmx(request):
        return render(request, "games/thread/preview.html", {"preview": preview})
    return draw(request, viewer, channel, text=text, preview=preview)


def _unsent(request: HttpRequest, viewer: Viewer, text: str) -> HttpResponse:
    """Give the text back. A channel that they have lost is answered as one that never was."""
    reply = show(request, viewer, "thread/unsent", text=text)
    reply.status_code = 404
    return reply


@require_POST
@login_required
def send(request: HttpRequest, slug: str, handle: str = "") -> HttpResponse:
    viewer, draft = access.started(request, slug), move_forms.draft(request.POST)
    if not is_htmx(request) and all(each.handle != handle for each in viewer.channels):
        return _unsent(request, viewer, draft.text)
    channel = access.channel(viewer, handle)
    try:
        draft = _with_picture(request, viewer, handle, draft)
        if "preview" in request.POST:
            return _preview(request, viewer, channel, draft.text)
        sent = posting.send(viewer, handle, draft)
    except Declined as declined:
        anyway = _anyway(declined, draft)
        if is_htmx(request):
            return feedback(request, str(declined), "error", anyway=anyway.items())
        fresh = access.started(request, slug)
        return draw(
            request,
            fresh,
            channel,
            text=draft.text,
            post_error=str(declined),
            anyway=anyway.items(),
        )

    bots.answer_now(viewer)
    if is_htmx(request) and (where := request.POST.get("follows")):
        elsewhere = where == "elsewhere"
        said = (_("It is in the game thread."), "ok") if elsewhere else (sent.remark, "warn")
        return trigger_client_event(feedback(request, *said, new_token=True), "sent")
    address = post_address(viewer, channel, sent.number)
    if sent.remark:
        messages.warning(request, sent.remark)
        address = address.partition("#")[0] + "#main"  # where the remark is
    if is_htmx(request):
        return trigger_client_event(HttpResponseClientRedirect(address), "sent")
    return redirect(address)


@require_POST
@login_required
def quote(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    """A post as quoted text for the composer.

    It uses POST to keep secret words out of access logs.
    """
    viewer = access.started(request, slug)
    found = access.post(viewer, access.channel(viewer, handle), post)
    words = request.POST.get("words", "")[: markup.MAX_LENGTH]
    if words.strip():
        text = markup.quote_words(posts.signature(found), found.number, words)
    else:
        text = markup.quote(posts.signature(found), found.number, found.source)
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@require_POST
@login_required
def mark_read(request: HttpRequest, slug: str, handle: str = "") -> HttpResponse:
    viewer, upto = access.started(request, slug), move_forms.number(request.POST, "number")
    channel = access.channel(viewer, handle)
    notebook.mark_read(viewer, channel, upto)
    if is_htmx(request):
        return HttpResponse(status=204)
    return redirect(post_address(viewer, channel, upto))


@require_http_methods(["GET", "POST"])
@login_required
def edit(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    viewer = access.started(request, slug)
    channel = access.channel(viewer, handle)
    found, back = access.post(viewer, channel, post), post_address(viewer, channel, post)
    text, anyway = found.source, dict[str, str]()
    error = posts.why_not_editable(viewer, channel, found, timezone.now())
    if request.method == "POST":
        draft = move_forms.draft(request.POST)
        try:
            draft = _with_picture(request, viewer, handle, draft)
            posting.edit(viewer, handle, post, draft.text, despite_claims=draft.despite_claims)
            return redirect(back)
        except Declined as declined:
            text, error, anyway = draft.text, str(declined), _anyway(declined, draft)
    return show(
        request,
        viewer,
        "thread/edit",
        text=text,
        error=error,
        anyway=anyway.items(),
        back=back,
        channel=channel,
        players=people.players(viewer),
    )


@require_http_methods(["GET", "POST"])
@login_required
def flag(request: HttpRequest, slug: str, post: int, handle: str = "") -> HttpResponse:
    viewer, form = access.player(request, slug), ReasonForm(posted(request))
    channel = access.channel(viewer, handle)
    found, back = access.post(viewer, channel, post), post_address(viewer, channel, post)
    if submitted(form, lambda data: conduct.flag(viewer, found, data["reason"])):
        messages.success(request, _("The moderators will look at it. Nobody else is told."))
        return redirect(back)
    return show(
        request,
        viewer,
        "thread/flag",
        form=form,
        complain=f"{channel.url}posts/{post}/complain/",
        heading=_("Report post %d to the moderators") % post,
        quoted=posts.revisions(found)[-1][1],
        button=_("Report it"),
        back=back,
    )
