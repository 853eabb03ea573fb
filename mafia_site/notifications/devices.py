"""The browsers that a member gets pushes on."""

import hashlib
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from mafia_site.accounts.models import User
from mafia_site.notifications.models import Device

MOST = 10
SESSION_KEY = "push_device"

# The first mark found decides: browsers and systems also name those that they descend from.
BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")


@transaction.atomic
def add(member: User, agent: str, *, address: str, public_key: str, auth_secret: str) -> Device:
    """A browser has one address, so it passes to whoever last turned pushes on in it."""
    device, _new = Device.objects.update_or_create(
        digest=hashlib.sha256(address.encode()).hexdigest(),
        defaults={
            "user": member,
            "address": address,
            "public_key": public_key,
            "auth_secret": auth_secret,
            "name": _name(agent),
            "added_at": timezone.now(),
        },
    )
    for oldest in member.devices.all()[MOST:]:
        oldest.delete()
    return device


def _name(agent: str) -> str:
    browser = next((name for mark, name in BROWSERS.items() if mark in agent), _("A browser"))
    system = next((name for name in SYSTEMS if name in agent), None)
    names = {"browser": browser, "system": system}
    return _("%(browser)s on %(system)s") % names if system else browser


def forget_on_sign_out(request: HttpRequest, user: User | None, **_signal: Any) -> None:
    """The next person at a shared computer is not to get them."""
    if user and (digest := request.session.get(SESSION_KEY)):
        user.devices.filter(digest=digest).delete()
