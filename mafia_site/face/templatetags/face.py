from django import template
from django.core.exceptions import DisallowedHost

from mafia_site.accounts import links
from mafia_site.accounts.models import User
from mafia_site.face import checklist, current

register = template.Library()


@register.simple_tag(takes_context=True)
def current_face(context: template.Context) -> current.Face:
    """A page drawn with no request reports an error, and the database may be what failed."""
    return current.face() if hasattr(context, "request") else current.last_read()


@register.simple_tag(takes_context=True)
def site_origin(context: template.Context) -> str:
    """Such as `https://example.org`, or empty where it cannot be known."""
    try:
        return links.full_url(context.request, "/")[:-1] if hasattr(context, "request") else ""
    except DisallowedHost:
        return ""


@register.simple_tag
def checklist_steps(user: User) -> list[checklist.Step]:
    return checklist.steps(user)
