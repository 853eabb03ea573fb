from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import access
from games.selectors import history, people
from games.views.replies import show


@require_safe
def story(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.insider(request, slug)
    return show(
        request,
        viewer,
        "story",
        players=people.players(viewer),
        chapters=history.chapters(viewer),
        secret=history.secret(viewer),
    )
