from django.urls import include, path

from mafia_site.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("mafia_site.accounts.urls")),
    path("", include("games.urls")),
]
