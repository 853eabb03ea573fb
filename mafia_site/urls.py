from django.urls import include, path

from mafia_site.operating.health import healthz
from mafia_site.operating.metrics.views import metrics

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("", include("mafia_site.accounts.urls")),
    path("", include("mafia_site.face.urls")),
    path("", include("mafia_site.notifications.urls")),
    path("", include("games.api.urls")),
    path("studio/", include("games.studio.urls")),
    path("", include("games.urls")),
    path("", include("games.safety.urls")),
    path("", include("games.ratings.urls")),
]

handler400 = "mafia_site.operating.failures.bad_request"
handler404 = "games.views.dead_ends.not_found"
handler500 = "mafia_site.operating.failures.server_error"
