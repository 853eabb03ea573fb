from allauth.account import views as allauth
from django.urls import include, path

from mafia_site.accounts.views import (
    admin_members,
    admin_site,
    credentials,
    inbox,
    member_list,
    own_data,
    profiles,
    registration,
    security,
)

accounts = [
    path("login/", allauth.login, name="account_login"),
    path("login/code/", security.ask_for_code, name="mfa_authenticate"),
    path("logout/", allauth.logout, name="account_logout"),
    path("signup/", registration.Register.as_view(), name="account_signup"),
    path("invitation/<slug:token>/", registration.invitation, name="invitation"),
    path("first-admin/<slug:token>/", registration.first_admin, name="first_admin"),
    path("profile/", profiles.profile_edit, name="profile_edit"),
    path("email/", credentials.change_email, name="account_email"),
    path("password/change/", credentials.change_password, name="account_change_password"),
    path("password/reset/", credentials.forgotten_password, name="account_reset_password"),
    path("security/", security.overview, name="account_security"),
    path("security/two-step/", security.two_step, name="two_step"),
    path("security/two-step/app/", security.add_app, name="two_step_app"),
    path("data/", own_data.overview, name="own_data"),
    path("data/export/", own_data.export, name="export_data"),
    path("data/delete/", own_data.delete, name="delete_account"),
    path("recover/<slug:token>/", credentials.recover, name="recover"),
]

admin = [
    path("", admin_site.site_policy, name="admin_home"),
    path("invitations/", admin_site.invitations, name="admin_invitations"),
    path("invitations/<int:pk>/withdraw/", admin_site.withdraw_invitation, name="admin_withdraw"),
    path("members/", admin_members.members, name="admin_members"),
    path("members/<int:pk>/", admin_members.manage, name="admin_member"),
    path("members/<int:pk>/administrator/", admin_members.confirm_admin, name="admin_role"),
    path("members/<int:pk>/ban/", admin_members.ban, name="admin_ban"),
    path("members/<int:pk>/recovery/", admin_members.recovery, name="admin_recovery"),
]

urlpatterns = [
    path("accounts/", include(accounts)),
    path("", include("mafia_site.accounts.providers.urls")),
    path("admin/", include(admin)),
    path("avatars/<str:filename>", profiles.avatar, name="avatar"),
    path("members/", member_list.members, name="members"),
    path("members/<int:pk>/", profiles.member, name="member"),
    path("notices/", inbox.notice_list, name="notices"),
]
