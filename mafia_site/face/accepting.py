"""A new member accepts the site rules, by whichever form they register."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from mafia_site.accounts.models import User
from mafia_site.face import current
from mafia_site.face.models import Acceptance


class _RulesBox(forms.BooleanField):
    """Its template shows the rules above the box, so a page needs only `{{ form }}`."""

    def __init__(self, rules: str) -> None:
        super().__init__(
            label=_("I accept the site rules"),
            error_messages={"required": _("Accept the site rules to register.")},
            template_name="face/rules_box.html",
        )
        self.rules = rules


class AcceptsRules(forms.Form):
    """List it first among a registration form's bases, and call `record_acceptance` on saving."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if rules := current.face().rules:
            self.fields["accept_rules"] = _RulesBox(rules)

    def record_acceptance(self, user: User) -> None:
        """Call it in the transaction that makes the account."""
        if self.cleaned_data.get("accept_rules"):
            Acceptance.objects.create(user=user)


def export(user: User, **_signal: Any) -> dict[str, object]:
    found = Acceptance.objects.filter(user=user).first()
    return {"site-rules.json": {"accepted_at": found.at}} if found else {}
