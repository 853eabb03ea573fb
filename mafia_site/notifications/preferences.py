"""What each member wants to be told, how, and when not."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from mafia_site.accounts.models import User
from mafia_site.accounts.zones import is_zone
from mafia_site.notifications.models import ON_REQUEST, Preferences, Way, switch


def of(user: User) -> Preferences:
    return Preferences.objects.filter(user=user).first() or Preferences(user=user)


def asking_for(kind: str) -> QuerySet[Preferences, Any]:
    """The ids of the members who have asked for a kind that is sent only on request."""
    return Preferences.objects.filter(**{ON_REQUEST[kind]: True}).values("user")


def zone(user: User) -> ZoneInfo:
    return ZoneInfo(user.time_zone if is_zone(user.time_zone) else "UTC")


def can_mail(user: User) -> bool:
    """Whether a member can be mailed.

    It needs `SITE_URL`, or a mail would have no unsubscribe link.
    """
    return bool(settings.MAIL_ENABLED and settings.SITE_URL and user.email)


def next_chance(chosen: Preferences, now: datetime) -> datetime:
    """`now`, or the end of the quiet hours that it falls in."""
    start, end = chosen.quiet_from, chosen.quiet_until
    if start is None or end is None:
        return now
    local = now.astimezone(zone(chosen.user))
    if (start <= local.time() < end) if start < end else not (end <= local.time() < start):
        # When the clocks go back an hour comes twice, and its first time may be past.
        ends = (
            datetime.combine(local.date() + timedelta(days), end.replace(fold=fold), local.tzinfo)
            for days in (0, 1)
            for fold in (0, 1)
        )
        return next(each.astimezone(UTC) for each in ends if each.timestamp() > now.timestamp())
    return now


@transaction.atomic
def stop_email(user: User, kinds: Iterable[str]) -> None:
    chosen, _new = Preferences.objects.select_for_update().get_or_create(user=user)
    chosen.turned_off = sorted({*chosen.turned_off, *(switch(kind, Way.EMAIL) for kind in kinds)})
    chosen.save(update_fields=["turned_off"])


def set_calendar(user: User, *, on: bool) -> None:
    """Turn the calendar feed on with a new token, or off. Either way, its old URL stops working."""
    token = secrets.token_urlsafe(24) if on else ""
    Preferences.objects.update_or_create(user=user, defaults={"calendar_token": token})


def calendar_owner(token: str) -> User | None:
    found = Preferences.objects.filter(calendar_token=token, user__is_active=True).first()
    return found.user if found and token else None
