"""A finished game's story, dice, series and exports.

Moderators can read the story before the end.
"""

from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games import access
from games.access import Viewer
from games.forms.afterwards.archive_form import NotedHashForm
from games.forms.fields import tidy
from games.selectors.afterwards import (
    archive,
    awards,
    chapters,
    export,
    fairness,
    hindsight,
    series,
    transcript,
)
from games.selectors.play import people
from games.selectors.theme import characters
from games.views.replies import show


def _finished(request: HttpRequest, slug: str) -> Viewer:
    viewer = access.viewer(request, slug)
    if not viewer.game.is_over:
        raise Http404
    return viewer


def _show(request: HttpRequest, viewer: Viewer, template: str, **context: Any) -> HttpResponse:
    return show(request, viewer, template, series=series.name(viewer), **context)


@require_safe
def story(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.insider(request, slug)
    follow = access.seat(viewer, request.GET["seat"]).key if request.GET.get("seat") else ""
    told = chapters.chapters(viewer, follow)
    return _show(
        request,
        viewer,
        "story",
        players=people.who_was_who(viewer),
        characters=characters.who_was_who(viewer),
        chapters=told,
        icons=chapters.icons(told),
        follow=follow,
        awards=awards.standing(viewer),
    )


@require_safe
def dice(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, form = _finished(request, slug), NotedHashForm(request.GET)
    noted = form.cleaned_data["hash"] if form.is_valid() else ""
    return _show(request, viewer, "afterwards/dice", form=form, check=fairness.check(viewer, noted))


@require_safe
def minds(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = _finished(request, slug)
    return _show(request, viewer, "afterwards/minds", days=hindsight.days(viewer))


@require_safe
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    """A series' standings.

    They are reached through a game, so seeing one of its games gives access.
    """
    viewer = _finished(request, slug)
    if not series.name(viewer):
        raise Http404
    return _show(request, viewer, "afterwards/series", table=series.table(viewer))


@require_safe
def downloads(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = _finished(request, slug)
    has_lines = any(channel.is_line for channel in export.channels(viewer))
    return _show(request, viewer, "afterwards/export", has_lines=has_lines)


def _download(
    viewer: Viewer, pieces: Iterator[str], kind: str, ending: str
) -> StreamingHttpResponse:
    name = slugify(viewer.game.title, allow_unicode=True) or viewer.game.slug
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.{ending}")
    return StreamingHttpResponse(
        pieces, content_type=f"{kind}; charset=utf-8", headers={"Content-Disposition": disposition}
    )


@require_safe
def export_json(request: HttpRequest, slug: str) -> StreamingHttpResponse:
    viewer = _finished(request, slug)
    return _download(viewer, export.document(viewer), "application/json", "json")


@require_safe
def export_html(request: HttpRequest, slug: str) -> StreamingHttpResponse:
    viewer = _finished(request, slug)
    pieces = transcript.document(viewer, request.build_absolute_uri("/"))
    return _download(viewer, pieces, "text/html", "html")


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    names = {"title": "q", "setup": "setup", "player": "player"}
    asked = {key: tidy(request.GET.get(name, "")) for key, name in names.items()}
    found = archive.search(access.signed_in(request), page=request.GET.get("page"), **asked)
    return render(request, "games/afterwards/archive.html", {"asked": asked, "found": found})
