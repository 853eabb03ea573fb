"""The record of a member's bans, and when the present one ends."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import dateformat, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from mafia_site import outbox
from mafia_site.accounts import zones
from mafia_site.accounts.models import User

JOB = "end-ban"
LENGTHS = [
    ("", _("For good")),
    (1, _("A day")),
    (3, _("3 days")),
    (7, _("A week")),
    (14, _("2 weeks")),
    (30, _("30 days")),
    (90, _("90 days")),
    (365, _("A year")),
]


def after(days: int | None) -> datetime | None:
    return timezone.now() + timedelta(days) if days else None


def begin(member: User, reason: str, until: datetime | None, by: User | None) -> None:
    """Record a ban, in place of any that is in force. The caller holds the member's lock."""
    close(member)
    ban = member.bans.create(reason=reason, until=until, by=by)
    if until:  # A job waits in the database, so it outlasts downtime and costs the clock nothing.
        outbox.queue(JOB, {"ban": ban.pk}, after=until)


def close(member: User) -> None:
    member.bans.filter(ended_at=None).update(ended_at=timezone.now())


def end_of(member: User) -> datetime | None:
    """When the member's ban ends. None if it is for good, or if they are not banned."""
    if member.is_active:
        return None
    return member.bans.filter(ended_at=None).values_list("until", flat=True).first()


def explain(member: User) -> str:
    """What a banned member is told, on any way in, once they have proved who they are."""
    facts = {"reason": member.ban_reason}
    if (end := end_of(member)) is None:
        return gettext("An administrator has banned this account. Their reason: %(reason)s") % facts
    # They are not signed in, so the request is not in their time zone.
    zone = ZoneInfo(member.time_zone) if zones.is_zone(member.time_zone) else UTC
    facts["end"] = dateformat.format(end.astimezone(zone), "D j M Y, H:i T")
    text = gettext(
        "An administrator has banned this account until %(end)s. Their reason: %(reason)s"
    )
    return text % facts
