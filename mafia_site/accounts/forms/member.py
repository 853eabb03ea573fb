from django import forms
from django.http import QueryDict

from mafia_site.accounts.models import User


class MemberForm(forms.Form):
    """A form about one member's account."""

    def __init__(self, member: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.member = member
