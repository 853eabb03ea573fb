"""Codes from an authenticator app, or from the list of recovery codes."""

import unicodedata
from collections.abc import Callable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from mafia_site.accounts.forms import fields


class CodeForm(forms.Form):
    code = fields.PlainText(
        label=_("Code"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
        error_messages={"required": _("Type the code that your app shows.")},
    )

    def __init__(self, is_right: Callable[[str], bool], data: QueryDict | None) -> None:
        super().__init__(data)
        self.is_right = is_right

    def clean_code(self) -> str:
        # Apps show a space in the middle, and some keyboards have digits of their own.
        typed = self.cleaned_data["code"]
        digits = "".join(str(unicodedata.decimal(char, "")) for char in typed)
        if not digits or not self.is_right(digits):
            raise forms.ValidationError(
                _("That code is wrong, too old or already used. Try the next one.")
            )
        return digits
