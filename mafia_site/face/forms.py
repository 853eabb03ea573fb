from typing import Any

from django import forms
from django.db import transaction
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from mafia_site import names
from mafia_site.accounts.forms.fields import PlainText
from mafia_site.face import current, logos, shades
from mafia_site.face.fields import MOST_LINKS, Colour, Links, Markup
from mafia_site.face.models import Icon, StoredFace


class FaceForm(forms.Form):
    name = PlainText(
        label=_("Name"),
        help_text=_("On every page, in mail and in the installed app."),
        max_length=40,
        required=False,
        widget=forms.TextInput(attrs={"placeholder": _("Mafia"), "dir": "auto"}),
    )
    logo = forms.FileField(
        label=_("Logo"),
        help_text=_("Up to 10 MB. A square of 512 pixels or more works best."),
        required=False,
        widget=forms.FileInput(attrs={"accept": "image/jpeg,image/png,image/webp,image/gif"}),
        error_messages={"empty": _("That file is empty.")},
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    accent = Colour(
        label=_("Accent"),
        help_text=_("Any colour. It is made darker or lighter where text needs that to be read."),
        required=False,
    )
    remove_accent = forms.BooleanField(label=_("Go back to the standard colours"), required=False)
    welcome = Markup(
        label=_("Welcome"),
        help_text=_("At the top of the home page. Format it as you would a post."),
        max_length=2_000,
        required=False,
        widget=forms.Textarea(attrs={"rows": 4, "dir": "auto"}),
    )
    links = Links(
        label=_("Links"),
        help_text=format_lazy(
            _("Up to {}, at the foot of every page. One a line: a label, then its address."),
            MOST_LINKS,
        ),
        required=False,
        widget=forms.Textarea(
            attrs={"rows": 3, "placeholder": _("Our Discord https://discord.gg/example")}
        ),
    )
    rules = Markup(
        label=_("Site rules"),
        help_text=_("A public page, which new members must accept. Format it as you would a post."),
        max_length=20_000,
        required=False,
        widget=forms.Textarea(attrs={"rows": 10, "dir": "auto"}),
    )

    def __init__(self, face: current.Face, member: int, *args: Any) -> None:
        super().__init__(*args)
        self.initial = {
            "name": face.own_name,
            "accent": f"#{face.accent or shades.STANDARD}",
            "welcome": face.welcome,
            "links": "\n".join(f"{label} {address}" for label, address in face.links),
            "rules": face.rules,
        }
        self.member = member
        if not face.logo:
            del self.fields["remove_logo"]
        if not face.accent:
            del self.fields["remove_accent"]

    def clean_name(self) -> str:
        typed = self.cleaned_data["name"]
        if typed and not names.fold(typed):
            raise forms.ValidationError(_("That name has nothing in it that can be seen."))
        return names.tidy_name(typed)

    def clean_logo(self) -> logos.Logo | None:
        upload = self.cleaned_data["logo"]
        return logos.prepare(upload, self.member) if upload else None

    def clean(self) -> None:
        if self.errors and self.cleaned_data.get("logo"):
            self.add_error("logo", _("Nothing was saved, so choose this file again."))

    def save(self) -> None:
        data = self.cleaned_data
        changes = {key: data[key] for key in ("name", "accent", "welcome", "links", "rules")}
        if data.get("remove_accent") or data["accent"] == shades.STANDARD:
            changes["accent"] = ""
        logo: logos.Logo | None = data["logo"]
        if logo or data.get("remove_logo"):
            changes["logo"] = logo.key if logo else ""
        with transaction.atomic():
            # First, since its lock on the row keeps two administrators' icons apart.
            StoredFace.objects.update_or_create(pk=1, defaults=changes)
            if "logo" in changes:
                Icon.objects.all().delete()
            if logo:
                Icon.objects.bulk_create(
                    Icon(current.icon_filename(logo.key, kind), content)
                    for kind, content in logo.icons.items()
                )
        current.reread()
