from django.urls import URLPattern, URLResolver, include, path

from games.safety.views import administering, reporting

post = path("posts/<int:post>/complain/", reporting.post, name="complain_of_post")
game: list[URLPattern | URLResolver] = [
    post,
    path("c/<slug:handle>/", include([post])),
    path("signup-thread/<int:number>/complain/", reporting.comment, name="complain_of_comment"),
    path("profiles/<int:seat>/complain/", reporting.seat, name="complain_of_seat"),
]
admin = [
    path("reports/", administering.queue, name="admin_complaints"),
    path("reports/<slug:complaint>/", administering.complaint, name="admin_complaint"),
    path("reports/<slug:complaint>/avatar/", administering.avatar, name="admin_complaint_avatar"),
    path("members/<int:pk>/warn/", administering.warn, name="admin_warn"),
]

urlpatterns = [
    path("games/<slug:slug>/", include(game)),
    path("members/<int:pk>/complain/", reporting.member, name="complain_of_member"),
    path("members/<int:pk>/complain/profile/", reporting.profile, name="complain_of_profile"),
    path("admin/", include(admin)),
]
