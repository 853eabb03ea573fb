from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import Text


class ShareForm(forms.Form):
    # Not a choice field: the service says why a seat is no longer to be had.
    owner = Text(label=_("Whose seat"), max_length=64, widget=forms.Select)
    name = Text(
        label=_("A name for the two of you"),
        required=False,
        help_text=_("Leave it empty to play under their name."),
    )

    def __init__(self, data: Any, owners: Sequence[str], *, is_anonymous: bool) -> None:
        super().__init__(data)
        self.fields["owner"].widget = forms.Select(choices=[(name, name) for name in owners])
        if is_anonymous:
            del self.fields["name"]
