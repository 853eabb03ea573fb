"""Wills, whispers, rooms and second holders."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import markup
from games.forms.fields import Text, new_token
from games.forms.moderating.logged import SeenForm
from games.forms.moderating.people import MemberForm

LONGEST_WILL = 1000


class WillForm(forms.Form):
    will = Text(
        label=_("Your will"),
        rows=8,
        max_length=LONGEST_WILL,
        required=False,
        help_text=_("Plain text, of up to 1,000 characters. Empty it to leave none."),
    )


class WhisperForm(forms.Form):
    form_token = forms.CharField(
        widget=forms.HiddenInput, initial=new_token, max_length=64, required=False
    )
    to = forms.ChoiceField(label=_("To"))
    text = Text(label=_("Your whisper"), rows=4, max_length=markup.MAX_LENGTH)

    def __init__(self, data: Any, *, names: Mapping[str, str]) -> None:
        super().__init__(data)
        field = self.fields["to"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", _("Choose a player")), *names.items()]
        field.error_messages["invalid_choice"] = _("Choose another player who is alive.")


class RoomForm(SeenForm):
    name = Text(label=_("Name of the channel"), max_length=40)
    seats = forms.MultipleChoiceField(
        label=_("Who is in it"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one seat.")},
        help_text=_(
            "They see who else is, and all that has been written there. The dead only read."
        ),
    )
    hours = forms.ChoiceField(
        label=_("They may post"),
        widget=forms.RadioSelect,
        initial="always",
        choices=[("always", _("Day and night")), ("day", _("By day")), ("night", _("By night"))],
    )
    is_closed = forms.BooleanField(
        label=_("Closed: its members can read it, but nobody can post"), required=False
    )

    def __init__(self, data: Any, *, names: Mapping[str, str], room: Mapping[str, Any]) -> None:
        super().__init__(data, initial=dict(room))
        field = self.fields["seats"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices, field.required = list(names.items()), not room
        if not room:
            del self.fields["is_closed"]


class PartnerForm(SeenForm, MemberForm):
    pass
