from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.forms.fields import Text
from games.forms.moderating.people import MemberForm


class RefusalForm(MemberForm):
    reason = Text(
        label=_("Your reason"),
        help_text=_("Only they and this game's host and moderators see it."),
        max_length=300,
        required=False,
    )

    def __init__(self, data: QueryDict | None, names: list[str]) -> None:
        super().__init__(data)
        # The service judges the name, so that one who has just left gets a clear answer.
        choices = [("", _("Choose someone")), *((name, name) for name in names)]
        self.fields["member"].widget = forms.Select(choices=choices)
        self.fields["member"].label = _("Whom to refuse")
