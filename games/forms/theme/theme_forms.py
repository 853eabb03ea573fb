"""The forms of the Theme page."""

import hashlib
from collections.abc import Callable
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _

from games import markup
from games.access import Viewer
from games.forms.fields import Text
from games.markup.pictures import NAME
from games.selectors.theme import book
from games.selectors.theme.assigning import Plan
from games.services.locking import Declined
from games.services.theme import pictures, writing

LONGEST_CARD = 5000
MARKUP = _(
    "Format it as you would a post: **bold**, *italics*, [color=red]colours[/color], lists, "
    "tables, quotes and spoilers."
)


def _upload(label: Any, help_text: Any = "") -> forms.FileField:
    widget = forms.FileInput({"accept": "image/*"})
    return forms.FileField(label=label, help_text=help_text, required=False, widget=widget)


class _Written(forms.Form):
    """A browser forgets a chosen file, so each is stored at once and noted in the form's data."""

    texts: tuple[str, ...] = ("text",)
    illustrated = "text"

    version = forms.CharField(required=False, widget=forms.HiddenInput)
    picture = _upload(_("Add a picture"), _("It goes at the end. Preview, then move its line."))
    description = Text(label=_("What it shows"), required=False, max_length=300)

    def __init__(
        self,
        viewer: Viewer,
        where: str,
        data: QueryDict | None,
        files: "MultiValueDict[str, UploadedFile[bytes]]",
        initial: dict[str, str],
    ) -> None:
        initial = {**initial, "version": book.version(initial)}
        super().__init__(data, None if data is None else files, initial=initial)
        self.viewer, self.where, self.typed = viewer, where, data
        self.rendered: dict[str, writing.Text] = {}

    def stored(self, field: str, *, is_portrait: bool = False) -> str:
        if file := self.cleaned_data.get(field):
            try:
                where = f"{self.where}/{field}"
                return pictures.upload(self.viewer, where, file, is_portrait=is_portrait)
            except Declined as declined:
                self.add_error(field, str(declined))
        return ""

    def revise(self, field: str, value: str) -> None:
        assert self.typed is not None
        self.typed[field] = self.cleaned_data[field] = value

    def save(self, act: Callable[..., None], **values: Any) -> None:
        """A form that is out of date is refused once."""
        try:
            act(
                self.viewer,
                self.where,
                version=self.cleaned_data["version"],
                **self.rendered,
                **values,
            )
        except writing.Overtaken as overtaken:
            self.revise("version", overtaken.version)
            raise

    def clean(self) -> None:
        data = self.cleaned_data
        if self.illustrated in data and (name := self.stored("picture")):
            shown = markup.picture_text(name, data.get("description", ""))
            self.revise(self.illustrated, f"{data[self.illustrated]}\n\n{shown}".strip())
            self.revise("description", "")
        for field in self.texts:
            try:
                self.rendered[field] = writing.rendered(self.viewer, data.get(field, ""))
            except Declined as declined:
                self.add_error(field, str(declined))


class StoryForm(_Written):
    text = Text(label=_("Text"), rows=14, required=False, help_text=MARKUP)


class CharacterForm(_Written):
    texts = ("text", "claim", "death")
    illustrated = "death"

    name = Text(label=_("Character's name"), required=False, max_length=80)
    portrait = forms.RegexField(rf"\A{NAME}\Z", required=False, widget=forms.HiddenInput)
    new_portrait = _upload(_("Picture"), _("Of an animation, only the first frame is kept."))
    drops_portrait = forms.BooleanField(label=_("Remove the picture"), required=False)
    text = Text(
        label=_("Text"),
        rows=6,
        required=False,
        max_length=LONGEST_CARD,
        help_text=_(
            "Formatted as a post, colours and tables included. A flip may show it, so name no ally "
            "and no other role."
        ),
    )
    claim = Text(
        label=_("Safe claim"),
        rows=3,
        required=False,
        max_length=LONGEST_CARD,
        help_text=_("A false claim that nobody can counter. No flip ever shows it."),
    )
    death = Text(label=_("Story of their death"), rows=5, required=False, max_length=LONGEST_CARD)

    def clean(self) -> None:
        if name := self.stored("new_portrait", is_portrait=True):
            self.revise("portrait", name)
        elif self.cleaned_data.get("drops_portrait"):
            self.revise("portrait", "")
        self.revise("drops_portrait", "")
        super().clean()


class OccasionForm(forms.Form):
    when = forms.ChoiceField(
        label=_("When"), choices=[("dawn", _("Dawn after Night")), ("dusk", _("Dusk of Day"))]
    )
    number = forms.IntegerField(label=_("Number"), min_value=1, max_value=999, initial=1)


class AssignForm(forms.Form):
    def __init__(self, data: QueryDict | None, plan: Plan) -> None:
        super().__init__(data)
        self.names: dict[str, str] = {}
        choices = [("", _("Dealt by the dice")), *plan.places.items()]
        errors = {"invalid_choice": _("The cast no longer has that role. Choose another.")}
        for name, place in plan.players.items():
            # By name, since the list may change while the page is open.
            field = f"player-{hashlib.sha256(name.encode()).hexdigest()[:12]}"
            self.names[field] = name
            self.fields[field] = forms.ChoiceField(
                label=name, choices=choices, initial=place, required=False, error_messages=errors
            )

    def wanted(self) -> dict[str, str]:
        return {name: self.cleaned_data[f] for f, name in self.names.items() if f in self.data}
