"""For the pages of `mafia_site.accounts`, which cannot import this app."""

from django import template

from games.safety import access
from games.safety.selectors import cases
from mafia_site.accounts.models import User

register = template.Library()


@register.simple_tag
def complaints_waiting(administrator: User) -> int:
    return access.waiting(administrator).count()


@register.simple_tag
def member_history(administrator: User, member: User) -> list[cases.Line]:
    return cases.history(administrator, member)
