"""Passwords and email addresses."""

from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from mafia_site.accounts import links, passwords
from mafia_site.accounts.forms.credentials import ChangeEmailForm, ChangePasswordForm
from mafia_site.accounts.forms.entrance import ForgottenPasswordForm, NewPasswordForm
from mafia_site.accounts.models import Link
from mafia_site.accounts.views.registration import dead_link
from mafia_site.accounts.views.submissions import posted, signed_in, too_many


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    if refusal := too_many(request, "change_password"):
        return refusal
    form = ChangePasswordForm(signed_in(request), posted(request))
    if form.is_valid():
        done = _("Password changed.") if form.member.has_usable_password() else _("Password set.")
        passwords.change(form.member, form.cleaned_data["new_password"])
        update_session_auth_hash(request, form.member)
        messages.success(request, f"{done} {_('Your other devices are signed out.')}")
        return redirect("account_change_password")
    return render(request, "accounts/change_password.html", {"form": form})


@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    if refusal := too_many(request, "manage_email"):
        return refusal
    form = ChangeEmailForm(signed_in(request), posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("account_email")
    return render(request, "accounts/change_email.html", {"form": form})


def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenPasswordForm(posted(request))
    sent_to = ""
    if settings.MAIL_ENABLED and form.is_valid():
        sent_to = form.cleaned_data["email"]
        if refusal := too_many(request, "reset_password", key=sent_to):
            return refusal
        passwords.mail_reset_link(request, sent_to)
    return render(request, "accounts/forgotten_password.html", {"form": form, "sent_to": sent_to})


def recover(request: HttpRequest, token: str) -> HttpResponse:
    if refusal := too_many(request, "reset_password_from_key"):
        return refusal
    link = links.find(token, Link.Purpose.RECOVERY, Link.Purpose.RESET)
    if link is None or link.user is None or not link.user.is_active:
        return dead_link(request)
    form = NewPasswordForm(link.user, posted(request))
    if not form.is_valid():
        return render(request, "accounts/recover.html", {"form": form, "link": link})
    try:
        passwords.change(link.user, form.cleaned_data["new_password"], link)
    except links.SpentError:
        return dead_link(request)
    response: HttpResponse = perform_login(request, link.user)
    messages.success(request, _("Password changed. Your other devices are signed out."))
    return response
