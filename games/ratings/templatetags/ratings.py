from django import template

from games.ratings.selectors import boards
from mafia_site.accounts.models import User

register = template.Library()


@register.simple_tag
def rating_of(member: User, viewer: object) -> boards.Card:
    return boards.card(member, own=viewer == member)
