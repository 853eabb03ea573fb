from django import forms
from django.utils.translation import gettext_lazy as _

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
        help_text=_("They will read this when they try to sign in."),
        max_length=300,
        widget=forms.Textarea(attrs={"rows": 3}),
        error_messages={"required": _("Give a reason.")},
    )
