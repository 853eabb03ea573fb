from django import template
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.markup.colours import PALETTE
from games.selectors.play import hints
from mafia_site import images
from mafia_site.accounts.models import User

register = template.Library()


@register.simple_tag
def draft_seal(user: User, base: str) -> dict[str, str]:
    """The name and encryption key under which a browser stores a member's draft for one channel.

    Only that member's page has them, so a draft left in the browser reveals nothing to anyone else.
    """
    whose = f"{base} {user.date_joined.isoformat()} {user.username}"
    secret = salted_hmac("draft", whose, algorithm="sha512").hexdigest()
    return {"name": secret[:24], "key": secret[-64:]}


@register.simple_tag
def upload_limit() -> SafeString:
    most = images.MAX_MEGABYTES * 1024 * 1024
    return format_html('data-most="{}" data-too-large="{}"', most, images.too_large())


@register.simple_tag
def inks() -> list[tuple[str, str]]:
    return [(ink, str(name)) for ink, name in PALETTE.items()]


@register.simple_tag(takes_context=True)
def practice_hint(context: template.Context) -> hints.Hint | None:
    request, frame = context["request"], context["frame"]
    if not frame.game.is_practice or not isinstance(request.user, User):
        return None
    dismissed = request.session.get("hints", [])
    return hints.hint(request.user, frame, context["owed"], context["panels"], dismissed)
