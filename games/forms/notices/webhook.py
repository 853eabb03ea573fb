from django import forms
from django.utils.translation import gettext_lazy as _

from mafia_site.webhooks import addresses


class WebhookForm(forms.Form):
    address = forms.CharField(
        label=_("Webhook address"),
        help_text=_(
            "In Discord, open the channel’s settings, then Integrations, Webhooks and Copy Webhook "
            "URL. For a thread, add ?thread_id= and its number. Anyone who has the address can "
            "post there, so it is never shown again."
        ),
        max_length=500,
        # Like a password it is never drawn back, but no browser should offer to keep it.
        widget=forms.PasswordInput(
            {"type": "text", "inputmode": "url", "autocomplete": "off", "spellcheck": "false"}
        ),
    )

    def clean_address(self) -> addresses.Address:
        try:
            return addresses.parse(self.cleaned_data["address"])
        except addresses.NotAllowed as refusal:
            raise forms.ValidationError(str(refusal)) from None
