from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.safety.models import Complaint
from mafia_site.accounts.forms.administration import BanForm
from mafia_site.accounts.forms.fields import PlainText

NO_GAME = "none"
CLEARS = {"profile": _("Clear their profile too"), "comment": _("Remove the comment too")}


class ComplaintForm(forms.Form):
    reason = forms.ChoiceField(
        label=_("What is wrong?"),
        choices=Complaint.Reason.choices,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a reason.")),
    )
    words = PlainText(
        label=_("In your own words"),
        help_text=_("Up to 2,000 characters."),
        max_length=2000,
        required=False,
        widget=forms.Textarea(attrs={"rows": 4}),
    )
    game = forms.ChoiceField(
        label=_("Does it touch on a game under way?"),
        help_text=_(
            "An administrator may be playing. If you choose a game, its moderators get your report "
            "at once, unless it is about one of them. It is sealed from administrators until that "
            "game ends or one steps in as its moderator."
        ),
        widget=forms.RadioSelect,
        error_messages={
            "required": _("Say whether it touches on a game."),
            "invalid_choice": _("You are no longer in that game, or it is over. Choose again."),
        },
    )
    calls = forms.BooleanField(
        label=_("It cannot wait: ask an administrator to step into the game"),
        help_text=_("Those with no part in the game are told its name, and nothing else."),
        required=False,
    )

    def __init__(
        self, *args: Any, games: Sequence[Game] = (), may_call: bool = False, explains: bool = False
    ) -> None:
        """`games` are those that it could be sealed with. `explains` makes the words required."""
        super().__init__(*args)
        self.games, self.explains = {game.slug: game for game in games}, explains
        field = self.fields["game"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            (NO_GAME, _("No: administrators may read it at once")),
            *((game.slug, game.title) for game in games),
        ]
        # A game that was chosen and is no longer offered must not pass for none.
        if not games and self.data.get("game", NO_GAME) == NO_GAME:
            del self.fields["game"]
        if not (may_call or games):
            del self.fields["calls"]

    def clean_words(self) -> str:
        words: str = self.cleaned_data["words"]
        is_vague = self.explains or self.cleaned_data.get("reason") == Complaint.Reason.OTHER
        if is_vague and not words:
            raise forms.ValidationError(_("Say in a few words what happened."))
        return words

    def clean_game(self) -> Game | None:
        return self.games.get(self.cleaned_data["game"])


class WarningForm(forms.Form):
    text = PlainText(
        label=_("The warning"),
        help_text=_("They are sent these words. Never say who reported."),
        max_length=1000,
        widget=forms.Textarea(attrs={"rows": 3}),
        error_messages={"required": _("Write the warning.")},
    )


class DirectWarningForm(WarningForm):
    seen = forms.IntegerField(widget=forms.HiddenInput)


def rulings(data: Any, *, kind: str) -> dict[str, forms.Form]:
    """The forms on a complaint's page, by the button that sends each. Only that one is bound."""
    found: dict[str, forms.Form] = {}
    for action, form in (("warn", WarningForm), ("ban", BanForm)):
        is_sent = data is not None and data.get("do") == action
        found[action] = form(data if is_sent else None, auto_id=f"{action}-%s")
        if kind in CLEARS:
            clears = forms.BooleanField(label=CLEARS[kind], required=False)
            found[action].fields["clears"] = clears
    return found
