from typing import Any

from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from mafia_site.accounts.forms import fields
from mafia_site.accounts.forms.entrance import RegisterForm
from mafia_site.accounts.models import User
from mafia_site.accounts.providers import linked
from mafia_site.accounts.providers.answers import Identity
from mafia_site.accounts.providers.configured import Provider


class ProviderRegisterForm(RegisterForm):
    """Registering, with an account at a provider in place of a password."""

    def __init__(self, *args: Any, provider: Provider, identity: Identity, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.provider, self.identity = provider, identity
        self.initial["username"] = identity.name
        del self.fields["password1"]
        if settings.MAIL_ENABLED:
            self.fields["email"].help_text = _(
                "For news of your games, and to get back in. Other players never see it."
            )

    def objection(self) -> str:
        """Why the suggested nickname will not do, said before the form is first sent."""
        try:
            if self.identity.name and not self.is_bound:
                fields.check_nickname_free(self.fields["username"].clean(self.identity.name))
        except forms.ValidationError as error:
            return error.messages[0]
        return ""

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        member = super().save(request)
        linked.store(member, self.provider, self.identity)
        return member
