from django.urls import include, path

urlpatterns = [
    path("<slug:slug>/balance/", include("games.studio.balance.urls")),
]
