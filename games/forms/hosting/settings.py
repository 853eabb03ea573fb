"""The settings that a moderator may also change once the game is under way."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import Length, Text, Zone
from games.forms.hosting.customs import CustomsForm
from games.forms.moderating.logged import LoggedForm, SeenForm
from games.markup import Vocabulary
from mafia_site.names import tidy_name

MOST_PHRASES = 200


class TimingForm(forms.Form):
    day_length = Length(label=_("Length of a day"))
    night_length = Length(label=_("Length of a night"))
    twilight_length = Length(
        label=_("Twilight"),
        required=False,
        help_text=_("Time after each day’s vote is decided, to post and give day orders."),
    )
    review_hold = Length(
        label=_("Review hold"),
        required=False,
        help_text=_("Time for moderators to check each outcome before it goes out by itself."),
    )
    deadline_time = forms.TimeField(
        label=_("Fixed time of day"),
        required=False,
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
        help_text=_("Each phase then ends at this time, as near to its length as it can."),
    )
    weekends_off = forms.BooleanField(
        label=_("Stop the clock on Saturdays and Sundays"), required=False
    )
    time_zone = Zone(label=_("Time zone for these two"), required=False)

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or "UTC")

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        lengths = [data[name] for name in ("day_length", "night_length") if name in data]
        if data.get("deadline_time") is not None and any(each.days < 1 for each in lengths):
            self.add_error(
                "deadline_time", _("A fixed time of day needs phases of at least 24 hours.")
            )
        return data


class Words(Text):
    """A list, typed with commas between."""

    def __init__(self, label: Any, help_text: Any = "") -> None:
        super().__init__(label=label, help_text=help_text, required=False, max_length=1000)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        typed = re.split("[,;，、،]", super().clean(value))
        return list(dict.fromkeys(filter(None, map(tidy_name, typed))))


class ConductForm(CustomsForm):
    prod_after = Length(
        label=_("Prod a silent player after"),
        required=False,
        help_text=_("By day, once. Leave it empty to prod only by hand."),
    )
    allows_edits = forms.BooleanField(
        label=_("Let players edit a post for five minutes"), required=False, initial=True
    )
    forbidden_phrases = Text(
        label=_("Forbidden phrases"),
        rows=5,
        required=False,
        max_length=10_000,
        help_text=_(
            "One on each line; {role} stands for any role. Only where claims are forbidden."
        ),
    )
    vote_words = Words(_("More words for “vote”"), _("With commas between, as in: votar, voto"))
    unvote_words = Words(_("More words for “unvote”"))
    nobody_words = Words(_("More words for “no one”"))

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        vote, unvote, nobody = (
            tuple(data.get(f"{each}_words", ())) for each in ("vote", "unvote", "nobody")
        )
        if fault := Vocabulary(vote, unvote, nobody).fault():
            self.add_error(f"{fault[0]}_words", fault[1])
        return data

    def clean_forbidden_phrases(self) -> list[str]:
        lines = self.cleaned_data["forbidden_phrases"].splitlines()
        phrases = list(dict.fromkeys(" ".join(line.split()) for line in lines if line.strip()))
        if len(phrases) > MOST_PHRASES:
            raise forms.ValidationError(_("The limit is %d phrases.") % MOST_PHRASES)
        return phrases


class TimetableForm(LoggedForm, TimingForm):
    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in TimingForm.base_fields}


class TableRulesForm(SeenForm, ConductForm):
    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ConductForm.base_fields}
