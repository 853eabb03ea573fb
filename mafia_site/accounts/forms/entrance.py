"""Registering, signing in, and getting back in."""

from typing import Any

from allauth.account.forms import LoginForm, SignupForm
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from mafia_site.accounts import links, zones
from mafia_site.accounts.bans import terms
from mafia_site.accounts.forms import fields
from mafia_site.accounts.forms.member import MemberForm
from mafia_site.accounts.models import Link, User
from mafia_site.face.accepting import AcceptsRules


def refuse_if_banned(member: User) -> None:
    """On every way in, once the visitor has proved that the account is theirs."""
    if not member.is_active:
        raise forms.ValidationError(terms.explain(member))


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        attrs = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        self.fields["login"] = fields.PlainText(
            label=_("Nickname or email"), max_length=254, widget=forms.TextInput(attrs)
        )
        self.fields["password"] = fields.Password(_("Password"))

    def clean(self) -> Any:
        cleaned = super().clean()
        # `user` is set only by the right password, so the reason reaches nobody else.
        if self.user:
            refuse_if_banned(self.user)
        return cleaned


class RegisterForm(AcceptsRules, SignupForm):  # type: ignore[misc]
    time_zone = fields.PlainText(
        required=False, widget=forms.HiddenInput(attrs={"data-time-zone": True})
    )

    def __init__(self, *args: Any, link: Link | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.link = link
        self.fields["username"] = fields.Nickname(
            help_text=_("What other players will call you. Any script, and spaces are fine.")
        )
        self.fields["password1"] = fields.Password(_("Password"), new=True, keep=True)
        self.fields["email"] = fields.Email(
            label=_("Email (optional)"),
            required=False,
            help_text=_("For when you forget your password. Other players never see it."),
        )
        self.order_fields(["username", "password1", "email"])
        if not settings.MAIL_ENABLED:
            self.fields["email"].help_text = _("Other players never see it.")

    def clean_username(self) -> str:
        return fields.check_nickname_free(self.cleaned_data["username"])

    def clean_email(self) -> str:
        return fields.check_email_free(self.cleaned_data["email"])

    def save(self, request: HttpRequest) -> User:
        data = self.cleaned_data
        user = User(
            username=data["username"],
            email=data["email"],
            time_zone=data["time_zone"] if zones.is_zone(data["time_zone"]) else "",
            is_staff=self.link is not None and self.link.purpose == Link.Purpose.FIRST_ADMIN,
        )
        # Slow, and so done before the write lock is taken. Through a provider there is none.
        user.set_password(data.get("password1"))
        with transaction.atomic():
            if self.link:
                links.spend(self.link)
            user.save()
            self.record_acceptance(user)
        return user


class ForgottenPasswordForm(forms.Form):
    email = fields.Email(label=_("Email"))


class NewPasswordForm(MemberForm):
    new_password = fields.Password(_("New password"), new=True)

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        validate_password(password, self.member)
        return password
