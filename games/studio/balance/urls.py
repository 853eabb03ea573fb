from django.urls import path

from games.studio.balance import views

urlpatterns = [
    path("", views.balance, name="studio_balance"),
    path("<int:number>/", views.run, name="studio_run"),
    path("<int:number>/cancel/", views.cancel, name="studio_cancel_run"),
]
