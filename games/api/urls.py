from django.urls import path

from games.api import operations, views
from games.api.gateway import api

api.add_router("", operations.router)

urlpatterns = [
    path("api/v1/", api.urls),
    path("accounts/tokens/", views.manage, name="api_tokens"),
    path("accounts/tokens/revoke/", views.revoke, name="revoke_token"),
]
