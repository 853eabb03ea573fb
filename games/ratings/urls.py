from django.urls import path

from games.ratings import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("leaderboard/seasons/<int:number>/", views.leaderboard, name="season"),
    path("ratings/", views.explanation, name="about_ratings"),
    path("accounts/rating/", views.hide, name="hide_rating"),
    path("admin/ratings/", views.administer, name="admin_ratings"),
    path("admin/ratings/seasons/<int:number>/", views.rename_season, name="admin_season"),
    path("admin/members/<int:pk>/rating/", views.take_off, name="admin_hide_rating"),
    path("admin/ratings/rebuild/", views.rebuild, name="rebuild_ratings"),
]
