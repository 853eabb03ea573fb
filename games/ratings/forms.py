from django import forms
from django.utils.translation import gettext_lazy as _

from mafia_site.accounts.forms.fields import PlainText


class SeasonForm(forms.Form):
    name = PlainText(
        label=_("Name of the season"),
        max_length=60,
        error_messages={"required": _("Give the season a name, such as “Spring league”.")},
    )


class PageForm(forms.Form):
    """Where a page of the leaderboard starts. Anything unreadable means the top."""

    after = forms.IntegerField(required=False, min_value=-(2**62), max_value=2**62)
    before = forms.IntegerField(required=False, min_value=-(2**62), max_value=2**62)
