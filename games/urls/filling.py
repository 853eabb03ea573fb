from django.urls import path

from games.views.filling import adverts, coming, rerunning

game = [
    path("again/", rerunning.run_again, name="run_again"),
    path("dashboard/advert/", adverts.advertise, name="advertise"),
]

site = [
    path("coming/", coming.coming_games, name="coming_games"),
    path("admin/queue/", coming.admin_queue, name="admin_queue"),
    path("admin/queue/<slug:slug>/", coming.arrange, name="arrange_queue"),
    path("admin/queue/<slug:slug>/decline/", coming.decline, name="decline_game"),
]
