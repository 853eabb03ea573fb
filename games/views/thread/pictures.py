"""Pictures in posts."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import access, markup
from games.access import Viewer
from games.markup.pictures import PLAY
from games.selectors.thread.pictures import seen_by
from games.services.locking import Declined
from games.services.thread import pictures


def attached(request: HttpRequest, viewer: Viewer, handle: str) -> str:
    """Store the form's picture, if it has one, and return the markup that shows it."""
    file = request.FILES.get("picture")
    if file is None:
        return ""
    name = pictures.upload(viewer, handle, file)
    return markup.picture_text(name, request.POST.get("description", ""))


@require_POST
@login_required
def upload(request: HttpRequest, slug: str, handle: str = "") -> HttpResponse:
    viewer = access.started(request, slug)
    access.channel(viewer, handle)
    try:
        text = attached(request, viewer, handle)
    except Declined as declined:
        return JsonResponse({"error": str(declined)})
    return JsonResponse({"text": text} if text else {"error": _("Choose a picture first.")})


@require_safe
def picture(request: HttpRequest, slug: str, name: str) -> HttpResponseBase:
    path, channel = seen_by(access.started(request, slug), name, playing=PLAY in request.GET)
    if not channel.is_thread:
        return HttpResponse(path.read_bytes(), content_type="image/webp")
    # The browser may cache it but must revalidate, since its post may be hidden later.
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{path.stem}"'}
    response = HttpResponse(path.read_bytes(), content_type="image/webp", headers=headers)
    return get_conditional_response(request, etag=headers["ETag"], response=response) or response
