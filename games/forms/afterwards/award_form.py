from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.selectors.afterwards.awards import Question


class AwardForm(forms.Form):
    def __init__(self, data: QueryDict | None, questions: list[Question]) -> None:
        super().__init__(data)
        for each in questions:
            self.fields[each.award] = forms.ChoiceField(
                label=each.name,
                choices=[("", _("No vote")), *each.choices],
                initial=each.chosen,
                required=False,
                error_messages={"invalid_choice": _("Choose one of the players who are listed.")},
            )
