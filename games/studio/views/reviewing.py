"""A draft's review: a tab for its author, and a page to read for each reviewer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from games.access import discussions, signed_in
from games.studio.selectors import reading
from games.studio.views.frame import show
from games.views.hosting import discussions as shared


@require_http_methods(["GET", "POST"])
def review(request: HttpRequest, slug: str) -> HttpResponse:
    found = discussions.of_draft(slug, signed_in(request))

    def draw(**context: object) -> HttpResponse:
        assert found.draft is not None
        if found.presides:
            return show(request, found.draft, "review", "review", None, **context)
        copy = reading.copy_of(found.draft, as_text="text" in request.GET)
        return render(request, "studio/reviewing.html", {"copy": copy, **context})

    return shared.review(request, found, draw)
