"""A member's standing on the site: banned, approved to host, or an administrator."""

from datetime import datetime

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from mafia_site.accounts import alerts, links, notices, signals
from mafia_site.accounts.bans import terms
from mafia_site.accounts.models import Link, User


class RefusedError(Exception):
    """Its message is for the administrator who asked."""


@transaction.atomic
def ban(member: User, reason: str, until: datetime | None = None, by: User | None = None) -> None:
    """Without `until` it is for good. It leaves a ban that is in force as it is."""
    member = locked(member)
    if member.is_staff:
        raise RefusedError(_("An administrator cannot be banned. Take that role away first."))
    if not member.is_active:
        return
    member.is_active, member.ban_reason = False, reason
    member.save(update_fields=["is_active", "ban_reason"])
    terms.begin(member, reason, until, by)
    alerts.mail(member, _("You are banned"), terms.explain(member))
    member.password_links.all().delete()
    signals.member_banned.send(sender=User, user=member)
    signals.signed_out.send(sender=User, user=member)


@transaction.atomic
def change_ban(member: User, reason: str, until: datetime | None, by: User | None) -> None:
    if locked(member).is_active:
        raise RefusedError(_("That ban has ended already, so nothing was changed."))
    User.objects.filter(pk=member.pk).update(ban_reason=reason)
    terms.begin(member, reason, until, by)


@transaction.atomic
def ban_at_least(member: User, reason: str, until: datetime | None, by: User | None) -> None:
    """Ban a member, or lengthen their ban. It never shortens one."""
    member = locked(member)
    if member.is_active:
        ban(member, reason, until, by)
    elif (end := terms.end_of(member)) and (until is None or until > end):
        change_ban(member, reason, until, by)


@transaction.atomic
def unban(member: User) -> None:
    if User.objects.filter(pk=member.pk, is_active=False).update(is_active=True, ban_reason=""):
        terms.close(member)
        signals.member_unbanned.send(sender=User, user=member)


@transaction.atomic
def end_timed_ban(ban_id: int) -> None:
    """Lift a ban whose time has come, unless it has since been lifted or changed."""
    holders = User.objects.filter(bans=ban_id).select_for_update(no_key=True, of=["self"])
    if (member := holders.first()) and member.bans.filter(pk=ban_id, ended_at=None).exists():
        unban(member)


@transaction.atomic
def approve_host(member: User) -> None:
    if User.objects.filter(pk=member.pk, is_approved_host=False).update(is_approved_host=True):
        notices.notify(member, _("You are approved to host games."))


def unapprove_host(member: User) -> None:
    User.objects.filter(pk=member.pk).update(is_approved_host=False)


@transaction.atomic
def make_admin(member: User) -> None:
    member = locked(member)
    if not member.is_active:
        raise RefusedError(_("A banned member cannot be an administrator. Lift the ban first."))
    if not member.is_staff:
        User.objects.filter(pk=member.pk).update(is_staff=True)
        notices.notify(member, _("You are now an administrator."), reverse("admin_home"))


@transaction.atomic
def make_first_admin(member: User, link: Link) -> None:
    links.spend(link)
    User.objects.filter(pk=member.pk).update(is_staff=True)


@transaction.atomic
def unmake_admin(member: User) -> None:
    # Locking them all keeps two administrators from removing each other at once.
    # `no_key`, or a game that is writing a notice to one of them could deadlock with a ban.
    staff = User.objects.administrators().select_for_update(no_key=True)
    administrators = list(staff.order_by("pk"))
    if member not in administrators:
        return
    if len(administrators) == 1:
        raise RefusedError(_("The site needs an administrator. Make another one first."))
    User.objects.filter(pk=member.pk).update(is_staff=False)
    # Or they could keep a link to an administrator's account, and come back by it.
    Link.objects.filter(issued_by=member).delete()
    notices.notify(member, _("You are no longer an administrator."))


def locked(member: User) -> User:
    # `no_key`, since a game that holds its own lock may be writing this member a notice.
    return User.objects.select_for_update(no_key=True).get(pk=member.pk)
