"""The browsers that a member gets pushes on."""

import hashlib
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from mafia_site.accounts import browsers
from mafia_site.accounts.models import User
from mafia_site.notifications.models import Device

MOST = 10
SESSION_KEY = "push_device"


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
            "name": browsers.name(agent),
            "added_at": timezone.now(),
        },
    )
    for oldest in member.devices.all()[MOST:]:
        oldest.delete()
    return device


def forget_on_sign_out(request: HttpRequest, user: User | None, **_signal: Any) -> None:
    """The next person at a shared computer is not to get them."""
    if user:
        forget_with_session(user, request.session)


def forget_with_session(user: User, session: SessionBase | dict[str, Any], **_signal: Any) -> None:
    if digest := session.get(SESSION_KEY):
        user.devices.filter(digest=digest).delete()
