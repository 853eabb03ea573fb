from django.urls import include, path

from mafia_site.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("mafia_site.accounts.urls")),
    path("", include("mafia_site.notifications.urls")),
    path("studio/", include("games.studio.urls")),
    path("", include("games.urls")),
]
