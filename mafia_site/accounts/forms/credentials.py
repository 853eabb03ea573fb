"""Changes that could hand an account to someone else, and so ask for its password."""

from typing import Any

from allauth.core import context
from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from mafia_site.accounts import alerts
from mafia_site.accounts.forms import fields
from mafia_site.accounts.forms.entrance import NewPasswordForm
from mafia_site.accounts.forms.member import MemberForm
from mafia_site.accounts.models import Link, User
from mafia_site.accounts.providers import confirmation, linked


class CurrentPasswordForm(MemberForm):
    """A member who has no password must have just confirmed at their provider instead."""

    password = fields.Password(_("Current password"))

    def __init__(self, member: User, data: QueryDict | None) -> None:
        super().__init__(member, data)
        if not member.has_usable_password():
            del self.fields["password"]
            self.page = context.request.path
            self.is_confirmed = confirmation.is_fresh(context.request)
            self.initial.update(confirmation.take_typed(context.request))

    @property
    def template_name(self) -> str:
        if "password" in self.fields:
            return super().template_name
        return "accounts/providers/confirming_form.html"

    def accounts(self) -> list[linked.Account]:
        return linked.usable(self.member)

    def worth_keeping(self) -> list[str]:
        return [name for name, each in self.fields.items() if not isinstance(each, fields.Password)]

    def clean(self) -> dict[str, Any] | None:
        if "password" not in self.fields and not self.is_confirmed:
            lapsed = _("Nothing was changed. Confirm that it is you first: that lasts %d minutes.")
            raise forms.ValidationError(lapsed % confirmation.MINUTES)
        return super().clean()

    def clean_password(self) -> None:
        if not self.member.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your current password."))


class TwoStepForm(CurrentPasswordForm):
    """Neither is chosen at first, so Enter in the password does nothing unasked."""

    do = forms.ChoiceField(
        label=_("What to do"),
        widget=forms.RadioSelect,
        choices=[("renew", _("Replace my recovery codes")), ("stop", _("Turn it off"))],
        error_messages={"required": _("Choose one of these.")},
    )
    field_order = ["do", "password"]


class ChangePasswordForm(NewPasswordForm, CurrentPasswordForm):
    pass


class ChangeEmailForm(CurrentPasswordForm):
    email = fields.Email(
        label=_("Email"),
        required=False,
        help_text=_("Other players never see it. Leave it empty to have none."),
    )
    field_order = ["email", "password"]

    def __init__(self, member: User, data: QueryDict | None) -> None:
        super().__init__(member, data)
        self.initial.setdefault("email", member.email)

    def clean_email(self) -> str:
        return fields.check_email_free(self.cleaned_data["email"], self.member)

    @transaction.atomic
    def save(self) -> None:
        email = self.cleaned_data["email"]
        if self.member.email and self.member.email.lower() != email.lower():
            # Before the change, so that it goes to the old address.
            alerts.of_a_new_email(self.member, email)
        self.member.email = email
        self.member.save(update_fields=["email"])
        self.member.password_links.filter(purpose=Link.Purpose.RESET).delete()
