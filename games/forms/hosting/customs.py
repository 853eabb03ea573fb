"""The customs that a host may take up. Left empty, each is off or as the setup has it."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import Length
from games.setups.casts import MOST_SEATS

SHORTEST_GAP = timedelta(minutes=10)  # between count posts


class PregameForm(forms.Form):
    pregame_length = Length(
        label=_("A pregame of up to"),
        required=False,
        help_text=_("After the deal, players read and confirm their roles, and teams can talk."),
    )
    confirmations = forms.IntegerField(
        label=_("Confirmations that end it"),
        required=False,
        min_value=1,
        max_value=MOST_SEATS,
        help_text=_("Empty means everyone. Whoever has not confirmed is listed for replacement."),
    )
    allows_pairs = forms.BooleanField(
        label=_("Let two people sign up for one seat"), required=False
    )

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        if needed := data.get("confirmations"):
            if needed > data.get("size", MOST_SEATS):
                self.add_error("confirmations", _("The game has only %d seats.") % data["size"])
            elif data.get("pregame_length", True) is None:
                self.add_error("pregame_length", _("Confirmations need a pregame: say how long."))
        return data


class CustomsForm(forms.Form):
    post_limit = forms.IntegerField(
        label=_("Most posts a phase"),
        required=False,
        min_value=1,
        max_value=10_000,
        help_text=_("For each player, in the game thread. Leave it empty for no limit."),
    )
    limit_lifts = Length(
        label=_("Lift that limit for the last"),
        required=False,
        help_text=_("Before each deadline, and through any twilight."),
    )
    post_minimum = forms.IntegerField(
        label=_("Fewest posts a day"),
        required=False,
        min_value=1,
        max_value=1000,
        help_text=_("The moderators are told of each player who falls short."),
    )
    count_after_posts = forms.IntegerField(
        label=_("Post the vote count after this many posts"),
        required=False,
        min_value=5,
        max_value=10_000,
    )
    count_after = Length(
        label=_("Post the vote count every"),
        required=False,
        help_text=_("By day, unless nobody has posted since the last one."),
    )
    allows_wills = forms.BooleanField(
        label=_("Last wills, published when a player dies"), required=False
    )
    allows_whispers = forms.BooleanField(
        label=_("Whispers, which the table sees happen but cannot read"), required=False
    )
    bans_reactions = forms.BooleanField(label=_("Turn reactions off"), required=False)
    spectators = forms.ChoiceField(
        label=_("Who may talk in the spectators’ channel"),
        required=False,
        choices=[
            ("", _("As the setup has it")),
            ("nobody", _("Nobody")),
            ("outsiders", _("Members who are not playing")),
            ("dead", _("Those members, and the dead")),
        ],
        help_text=_(
            "A setup with a graveyard has no such channel; any other opens it to members who are "
            "not playing. The dead get in only if they can neither return nor reach the living."
        ),
    )

    def clean_count_after(self) -> timedelta | None:
        gap: timedelta | None = self.cleaned_data["count_after"]
        if gap and gap < SHORTEST_GAP:
            raise forms.ValidationError(_("Leave at least 10 minutes between counts."))
        return gap

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        most = data.get("post_limit")
        if most and (data.get("post_minimum") or 0) > most:
            self.add_error("post_minimum", _("This is above the limit of %d posts.") % most)
        if data.get("limit_lifts") and data.get("post_limit", True) is None:
            self.add_error("limit_lifts", _("There is no limit to lift: set the most posts too."))
        return data
