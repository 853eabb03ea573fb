from django.http import HttpRequest, HttpResponse
from django.urls import path

from benchmarks.floor import PATH
from mafia_site import urls


def floor(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=200 if request.user.is_authenticated else 403)


urlpatterns = [path(PATH.lstrip("/"), floor), *urls.urlpatterns]
