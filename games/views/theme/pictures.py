from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import access
from games.markup.pictures import PLAY
from games.selectors.theme import pictures


@require_safe
def picture(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    """Never cached: a card's picture is a secret, and an undo makes a flip's one again."""
    path = pictures.seen_by(access.viewer(request, slug), name, playing=PLAY in request.GET)
    return HttpResponse(path.read_bytes(), content_type="image/webp")
