from itertools import product
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from mafia_site.notifications import push
from mafia_site.notifications.models import ON_REQUEST, Kind, Preferences, Way, switch


class TimeOfDay(forms.TimeField):
    input_formats = ["%H:%M", "%H:%M:%S", "%H.%M", "%H", "%I:%M%p", "%I.%M%p", "%I%p"]
    default_error_messages = {"invalid": _("Give a time of day, such as 22:30.")}

    def __init__(self, label: Any) -> None:
        widget = forms.TimeInput({"type": "time"}, format="%H:%M")
        super().__init__(label=label, required=False, widget=widget)

    def to_python(self, value: Any) -> Any:
        return super().to_python("".join(value.split()) if isinstance(value, str) else value)


class PreferencesForm(forms.Form):
    quiet_from = TimeOfDay(_("From"))
    quiet_until = TimeOfDay(_("Until"))

    def __init__(self, chosen: Preferences, data: QueryDict | None) -> None:
        super().__init__(
            data, initial={"quiet_from": chosen.quiet_from, "quiet_until": chosen.quiet_until}
        )
        self.chosen = chosen
        for kind, way in product(Kind, Way):
            is_on = chosen.wants(kind, way)
            self.fields[switch(kind, way)] = forms.BooleanField(required=False, initial=is_on)

    def rows(self) -> list[tuple[str, list[tuple[str, forms.BoundField]]]]:
        return [
            (str(kind.label), [(str(way.label), self[switch(kind, way)]) for way in Way])
            for kind in Kind
        ]

    def clean(self) -> None:
        if self.errors:
            return
        start, end = self.cleaned_data["quiet_from"], self.cleaned_data["quiet_until"]
        if (start is None) != (end is None):
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, _("Quiet hours need both times. For none, empty both."))
        elif start is not None and start == end:
            self.add_error("quiet_until", _("Quiet hours cannot end at the time that they begin."))

    def save(self) -> None:
        data = self.cleaned_data
        asked = {kind: any(data[switch(kind, way)] for way in Way) for kind in ON_REQUEST}
        offered = [switch(kind, way) for kind, way in product(Kind, Way) if asked.get(kind, True)]
        Preferences.objects.update_or_create(
            user=self.chosen.user,
            defaults={
                "turned_off": [name for name in offered if not data[name]],
                **{field: asked[kind] for kind, field in ON_REQUEST.items()},
                "quiet_from": data["quiet_from"],
                "quiet_until": data["quiet_until"],
            },
        )


class DeviceForm(forms.Form):
    address = forms.CharField(max_length=2000)
    public_key = forms.CharField(max_length=100)
    auth_secret = forms.CharField(max_length=30)

    def clean(self) -> None:
        data = self.cleaned_data
        if "address" in data and not push.locate(data["address"]):
            raise forms.ValidationError(
                _("This browser uses a push service that the site does not know. Try another.")
            )
        if self.errors or not push.are_keys(data["public_key"], data["auth_secret"]):
            raise forms.ValidationError(
                _("The browser’s subscription arrived incomplete. Reload the page and try again.")
            )
