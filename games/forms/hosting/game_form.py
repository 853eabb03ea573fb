"""Making a game, and changing it or calling it off before the start."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games import serialising, setups
from games.forms.fields import Moment, Text, new_token
from games.forms.hosting.cast import CastEditor
from games.forms.hosting.customs import CustomsForm, PregameForm
from games.forms.hosting.settings import ConductForm, TimingForm
from games.narration import options
from games.selectors.hosting.catalogue import players_in
from games.setups.casts import MOST_SEATS

NOT_SETTINGS = ("part", "new_series", "cast_drawn_for")
# The fields that each folded part of the page holds, so that it opens on an error in one.
FOLDS = {
    "cast": ("size", "minimum"),
    "time": (*TimingForm.base_fields, "signups_close_at", "starts_when_full"),
    "switches": ("switches",),
    "table": (
        *(ConductForm.base_fields.keys() - CustomsForm.base_fields.keys()),
        *("options", "series", "new_series"),
    ),
    "customs": (*PregameForm.base_fields, *CustomsForm.base_fields, "twilight_length"),
    "welcome": ("description", "visibility", "anonymous"),
}


class Explained(forms.CheckboxSelectMultiple):
    """Tick boxes whose labels are a name and a description."""

    option_template_name = "games/widgets/explained.html"

    def __init__(self, notes: Mapping[str, Any]) -> None:
        super().__init__()
        self.notes = notes

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {**super().create_option(name, value, *args, **kwargs), "note": self.notes[value]}


def _ticks(label: Any, items: Mapping[str, tuple[Any, Any]]) -> forms.MultipleChoiceField:
    widget = Explained({key: note for key, (_name, note) in items.items()})
    choices = [(key, name) for key, (name, _note) in items.items()]
    return forms.MultipleChoiceField(label=label, choices=choices, widget=widget, required=False)


def _switch_ticks(switches: Mapping[str, setups.Switch]) -> forms.MultipleChoiceField:
    """Grouped by the part of the setup that each one changes."""
    titles = (_("Voting"), _("Phases and flips"), _("Roles, teams and the night"))
    groups: list[list[tuple[str, str]]] = [[], [], []]
    for key, switch in switches.items():
        is_poll = any(each.get("word") for each in switch.set.get("abilities", {}).values())
        place = 0 if is_poll or "vote" in switch.set else 1 if "table" in switch.set else 2
        groups[place].append((key, switch.name))
    field = _ticks(_("Switches"), {k: (s.name, s.description) for k, s in switches.items()})
    field.choices = [(title, group) for title, group in zip(titles, groups, strict=True) if group]
    return field


class GameForm(TimingForm, ConductForm, PregameForm):
    form_token = forms.CharField(
        widget=forms.HiddenInput, initial=new_token, max_length=64, required=False
    )
    title = Text(label=_("Name of the game"), max_length=80)
    description = Text(label=_("A word to the players"), rows=3, max_length=2000, required=False)
    part = forms.ChoiceField(
        label=_("Your part"),
        widget=forms.RadioSelect,
        initial="moderate",
        choices=[
            ("moderate", _("I moderate: I see every secret and can make rulings")),
            ("play", _("I play: I see no secrets, and can only give everyone more time")),
        ],
    )
    visibility = forms.ChoiceField(
        label=_("Who can join and watch"),
        widget=forms.RadioSelect,
        initial="public",
        choices=[("public", _("Anyone")), ("invitation", _("Only those with my invitation link"))],
    )
    size = forms.IntegerField(label=_("Seats"), min_value=1, max_value=MOST_SEATS)
    minimum = forms.IntegerField(
        label=_("Fewest players"),
        required=False,
        help_text=_("Empty means the fewest that the cast allows. With fewer, it is called off."),
    )
    cast_drawn_for = forms.CharField(widget=forms.HiddenInput, required=False)
    signups_close_at = Moment(label=_("Sign-ups close"))
    starts_when_full = forms.BooleanField(
        label=_("Start as soon as every seat is taken"), required=False, initial=True
    )
    anonymous = forms.BooleanField(label=_("Play under aliases until the end"), required=False)
    new_series = Text(label=_("Or begin a new series, named"), max_length=80, required=False)

    def __init__(
        self,
        data: QueryDict | None,
        *,
        definition: setups.Definition,
        series: Any,
        initial: Mapping[str, Any],
    ) -> None:
        super().__init__(data.copy() if data is not None else None, initial=dict(initial))
        self.definition = definition
        self.fields["switches"] = _switch_ticks(definition.switches)
        self.fields["options"] = _ticks(_("Table rules"), options.described())
        self.fields["cast_plan"] = forms.ChoiceField(
            label=_("Known setup"),
            choices=[
                (key, f"{plan.name} · {players_in(plan)}") for key, plan in definition.casts.items()
            ],
            widget=forms.Select if len(definition.casts) > 1 else forms.HiddenInput,
        )
        self.fields["series"] = forms.ModelChoiceField(
            series, label=_("Series"), required=False, empty_label=_("None")
        )
        if "host_plays" in initial:  # fixed once the game exists: a moderator can never play (C19)
            del self.fields["part"], self.fields["form_token"]
        self.cast = CastEditor(self, definition, initial.get("castings", ()))

    @property
    def unfolded(self) -> set[str]:
        found = {fold for fold, names in FOLDS.items() if self.errors.keys() & {*names}}
        if self.cast.is_pressed or self.cast.is_edited or self.cast.problems:
            found.add("cast")
        return found | ({"switches"} if self["switches"].value() else set())

    @property
    def own_switches(self) -> list[str]:
        return [self.definition.switches[key].name for key in self.cast.plan.switches]

    def clean_switches(self) -> list[str]:
        chosen: list[str] = self.cleaned_data["switches"]
        if {*chosen} != {*self.initial.get("switches", ())}:
            try:
                self.definition.check_together(chosen)
            except setups.SetupError as error:
                clash = _("These switches cannot be on together. %s") % error
                is_explained = error.place == "switches"
                raise forms.ValidationError(error.cause if is_explained else clash) from None
        return chosen

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        size = data.get("size")
        if size is not None and size != len(self.cast.castings):
            self.add_error("size", self.cast.sizes)
        elif size is not None:
            self._clean_minimum(size)
        if data.keys() >= {"cast_plan", "switches"}:
            try:
                self.definition.switches_with(data["cast_plan"], data["switches"])
            except setups.SetupError as error:
                self.add_error("switches", error.cause)
        if self.cast.resized:
            self.add_error("size", _("The seats changed, so check your cast and send this again."))
        if self.cast.problems:
            self.add_error(None, _("The cast cannot be played as it is: see below."))
        if data.get("part") == "play" and data.get("review_hold"):
            self.add_error("review_hold", _("A game whose host plays has nobody to review it."))
        return data

    def _clean_minimum(self, size: int) -> None:
        fewest = size if self.cast.is_edited else self.cast.plan.min_players
        minimum = self.cleaned_data["minimum"] = self.cleaned_data.get("minimum") or fewest
        if not self.cast.plan.min_players <= minimum <= size:
            bounds = {"low": self.cast.plan.min_players, "high": size}
            self.add_error("minimum", _("This must be from %(low)d to %(high)d.") % bounds)
        elif self.cast.is_edited and minimum < size:
            self.add_error("minimum", _("An edited cast needs every seat filled: leave it empty."))

    def settings(self) -> dict[str, Any]:
        found = {key: value for key, value in self.cleaned_data.items() if key not in NOT_SETTINGS}
        if "part" in self.fields:
            found["host_plays"] = self.cleaned_data["part"] == "play"
        edited = self.cast.edited
        return {**found, "edited_cast": serialising.dump_cast(edited) if edited else None}


class CallOffForm(forms.Form):
    why = Text(label=_("Why (the players will see it)"), max_length=300, required=False)
