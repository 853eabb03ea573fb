from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import Text
from games.forms.moderating.people import Member


class CommentForm(forms.Form):
    # The service says what is wrong with a text that is empty or too long.
    text = Text(label=_("Your comment"), rows=3, required=False)


class ReviewerForm(forms.Form):
    member = Member(label=_("Invite a reviewer, by nickname"), max_length=64)
