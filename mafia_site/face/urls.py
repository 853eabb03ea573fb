from django.urls import path

from mafia_site.face import views

urlpatterns = [
    path("admin/face/", views.edit, name="admin_face"),
    path("admin/checklist/", views.toggle_checklist, name="admin_checklist"),
    path("site/rules/", views.rules, name="site_rules"),
    path("site/icons/<str:filename>", views.icon, name="site_icon"),
    path("site/accent/<str:colour>.css", views.accent, name="site_accent"),
]
