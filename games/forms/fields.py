"""Fields that several forms share."""

import re
import secrets
import unicodedata
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from mafia_site.accounts import zones
from mafia_site.accounts.forms.fields import Uncut

UNITS = {"minutes": timedelta(minutes=1), "hours": timedelta(hours=1), "days": timedelta(days=1)}
LONGEST = timedelta(days=30)
_UNSHOWN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff]")


def new_token() -> str:
    """A random value to put in a form, so that a form sent twice is acted on once."""
    return secrets.token_urlsafe(18)


def tidy(text: str) -> str:
    text = _UNSHOWN.sub("", re.sub("\r\n?|[\v\f\x85]", "\n", text))
    return unicodedata.normalize("NFC", text).strip()


class Text(Uncut):
    """Text of one line, or of `rows` lines, normalised by `tidy`."""

    def __init__(self, *, rows: int = 0, **kwargs: Any) -> None:
        self.rows = rows
        if rows:
            kwargs.setdefault("widget", forms.Textarea({"rows": rows}))
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> str:
        text = tidy(str(value or ""))
        return text if self.rows else " ".join(text.split())


class LengthInput(forms.MultiWidget):
    template_name = "games/widgets/length.html"

    def __init__(self) -> None:
        units = [("minutes", _("minutes")), ("hours", _("hours")), ("days", _("days"))]
        amount = forms.NumberInput({"aria-label": _("How many"), "step": "any", "min": 0})
        super().__init__([amount, forms.Select({"aria-label": _("Unit")}, units)])

    def decompress(self, value: timedelta | None) -> list[Any]:
        if not value:
            return [None, "hours"]
        unit = "minutes" if value % UNITS["hours"] else "hours"
        return [f"{value / UNITS[unit]:g}", unit]


class Length(forms.Field):
    """A stretch of time, from a minute to 30 days."""

    widget = LengthInput

    def to_python(self, value: Any) -> timedelta | None:
        amount, unit = value
        if not (amount or "").strip():
            return None
        try:
            length = UNITS[unit] * float(amount.replace(",", "."))
        except (KeyError, ValueError, OverflowError):
            raise forms.ValidationError(_("Give a number of minutes, hours or days.")) from None
        if not UNITS["minutes"] <= length <= LONGEST:
            raise forms.ValidationError(_("This must be from one minute to 30 days."))
        return length


class Moment(forms.DateTimeField):
    """A future date and time, in the member's own time zone."""

    def __init__(self, *, grace: timedelta = timedelta(), **kwargs: Any) -> None:
        """A time less than `grace` in the past is accepted too."""
        widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(widget=widget, **kwargs)
        self.grace = grace

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value is None:
            return
        if value.year > timezone.now().year + 1:
            raise forms.ValidationError(_("That is too far off. Check the year."))
        if value.year < timezone.now().year - 1 or value <= timezone.now() - self.grace:
            raise forms.ValidationError(_("That time has already passed."))


class Zone(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            choices=lambda: zones.choices(timezone.get_current_timezone_name()), **kwargs
        )

    def valid_value(self, value: str) -> bool:
        return zones.is_zone(value)
