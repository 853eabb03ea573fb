from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import Text
from games.forms.hosting.game_form import GameForm

HIGHEST_CAP = 1000


class QueuePolicyForm(forms.Form):
    approves_games = forms.BooleanField(
        label=_("An administrator approves each public game"),
        required=False,
        help_text=_("An administrator’s own games need no approval."),
    )
    signups_cap = forms.IntegerField(
        label=_("Most public games taking sign-ups at once"),
        required=False,
        min_value=1,
        max_value=HIGHEST_CAP,
        help_text=_("Leave it empty for no cap. Games that are open already stay open."),
    )


class DeclineForm(forms.Form):
    reason = Text(
        label=_("Reason"),
        max_length=300,
        help_text=_("The host is sent this, and it stays on the game’s page."),
    )


class RerunForm(GameForm):
    invites = forms.BooleanField(
        label=_("Invite its players"),
        required=False,
        initial=True,
        help_text=_(
            "Those who held a seat at the end get one notice, when sign-ups open. They can be "
            "invited once a day."
        ),
    )
    themed = forms.BooleanField(
        label=_("Copy its theme"),
        required=False,
        initial=True,
        help_text=_("Anyone who read the old game knows which character had which role."),
    )

    def __init__(self, *args: Any, has_theme: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not has_theme:
            del self.fields["themed"]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("themed") and data.get("part") == "play":
            self.add_error(
                "themed", _("A theme holds secrets, so a host who plays cannot have it.")
            )
        return data

    def settings(self) -> dict[str, Any]:
        found = super().settings()
        return {key: value for key, value in found.items() if key not in ("invites", "themed")}
