from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from mafia_site.accounts.bans import terms
from mafia_site.accounts.forms.fields import PlainText
from mafia_site.accounts.models import SitePolicy


class PolicyForm(forms.ModelForm[SitePolicy]):
    class Meta:
        model = SitePolicy
        fields = ["registration", "hosting"]
        widgets = {"registration": forms.RadioSelect, "hosting": forms.RadioSelect}


class InvitationForm(forms.Form):
    note = PlainText(
        label=_("Who is it for? (optional)"),
        help_text=_("Only administrators see this."),
        max_length=80,
        required=False,
    )


class BanForm(forms.Form):
    reason = PlainText(
        label=_("Reason"),
        help_text=_("They will read this when they try to sign in. Every administrator can too."),
        max_length=300,
        widget=forms.Textarea(attrs={"rows": 3}),
        error_messages={"required": _("Give a reason.")},
    )
    days = forms.TypedChoiceField(
        label=_("For how long"),
        choices=terms.LENGTHS,
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": _("Choose a length from the list.")},
    )

    def __init__(self, *args: Any, end: datetime | None = None, **kwargs: Any) -> None:
        """`end` is that of the timed ban which it would change."""
        super().__init__(*args, **kwargs)
        self.end, field = end, self.fields["days"]
        if end:
            assert isinstance(field, forms.ChoiceField)
            field.choices, field.initial = [(0, _("Keep its end")), *terms.LENGTHS], 0

    def until(self) -> datetime | None:
        days = self.cleaned_data["days"]
        return self.end if days == 0 else terms.after(days)
