"""The Theme page, and the forms behind it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import access
from games.forms.theme.theme_forms import AssignForm, CharacterForm, OccasionForm, StoryForm
from games.selectors.theme import assigning, book, characters, flips, lateness
from games.services.theme import dealing, writing
from games.views.replies import press, show, submitted
from mafia_site.accounts.views.submissions import posted


def _saved(request: HttpRequest, slug: str) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect("theme", slug)


@require_http_methods(["GET", "POST"])
@login_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.any_moderator(request, slug)
    if request.method == "POST":
        on = request.POST.get("flips") == "on"
        return press(request, request.path, lambda: writing.show_characters_in_flips(viewer, on=on))
    form = OccasionForm(request.GET if "when" in request.GET else None)
    if form.is_valid():
        return redirect("theme_story", slug, "{when}-{number}".format(**form.cleaned_data))
    return show(request, viewer, "theme/overview", theme=book.read(viewer), form=form)


@require_http_methods(["GET", "POST"])
@login_required
def story(request: HttpRequest, slug: str, occasion: str) -> HttpResponse:
    viewer = access.any_moderator(request, slug)
    if not book.OCCASION.fullmatch(occasion):
        raise Http404
    initial = {"text": book.source(viewer, occasion)}
    form = StoryForm(viewer, occasion, posted(request), request.FILES, initial)
    is_preview = form.is_valid() and "preview" in request.POST
    if not is_preview and submitted(form, lambda _data: form.save(writing.write)):
        return _saved(request, slug)
    return show(
        request,
        viewer,
        "theme/story",
        form=form,
        heading=book.title(occasion),
        too_late=lateness.of_a_story(viewer.game, occasion),
        is_public="-" not in occasion,
        preview=form.rendered["text"].html if is_preview else "",
    )


@require_http_methods(["GET", "POST"])
@login_required
def character(request: HttpRequest, slug: str, place: str) -> HttpResponse:
    viewer = access.any_moderator(request, slug)
    # A place may have left the cast since its form was drawn, and what was typed must come back.
    if (sheet := book.sheet(viewer, place)) is None and request.method == "GET":
        raise Http404
    heading, initial = sheet or (_("Character"), {})
    form = CharacterForm(viewer, place, posted(request), request.FILES, initial)
    is_preview = form.is_valid() and "preview" in request.POST
    if not is_preview and submitted(
        form,
        lambda data: form.save(writing.portray, name=data["name"], picture=data["portrait"]),
    ):
        return _saved(request, slug)
    picture = (form.cleaned_data if form.is_bound else initial).get("portrait", "")
    return show(
        request,
        viewer,
        "theme/portray",
        form=form,
        heading=heading,
        portrait=characters.portrait(viewer.game, picture),
        too_late=lateness.of_a_character(viewer.game, place),
        why_no_cards=flips.why_no_cards(viewer.game),
        preview=form.rendered if is_preview else None,
    )


@require_http_methods(["GET", "POST"])
@login_required
def assign(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.any_moderator(request, slug)
    plan = assigning.plan(viewer)
    if viewer.game.phase is not None or not plan.places:
        late = _("Sign-ups are over, so seats can no longer be assigned.")
        drafted = _("This cast leaves every role to a draft or the dice, so none can be assigned.")
        messages.error(request, late if viewer.game.phase else drafted)
        return redirect("theme", slug)
    form = AssignForm(posted(request), plan)
    if submitted(form, lambda _data: dealing.assign(viewer, form.wanted())):
        return _saved(request, slug)
    return show(
        request,
        viewer,
        "theme/assign",
        form=form,
        heading=_("Assign seats"),
        button=_("Save"),
        back=reverse("theme", args=[slug]),
        starts_when_full=viewer.game.starts_when_full,
    )
