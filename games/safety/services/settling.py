"""What an administrator does about a complaint. Each is settled once, whoever presses."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.safety import access
from games.safety.models import Complaint
from games.safety.selectors import cases
from games.safety.services import clearing, filing, warning
from games.services.locking import Declined
from mafia_site.accounts import notices, standing
from mafia_site.accounts.bans import terms
from mafia_site.accounts.models import User

JOB = "unseal-complaints"
Outcome = Complaint.Outcome


@transaction.atomic
def dismiss(administrator: User, complaint: Complaint) -> None:
    if not access.is_whole(complaint):
        raise Declined(_("Part of this report is sealed from you, so you cannot dismiss it yet."))
    _settle(administrator, complaint, Outcome.DISMISSED)


@transaction.atomic
def clear(administrator: User, complaint: Complaint) -> None:
    _settle(administrator, complaint, Outcome.CLEARED)
    _clear(complaint)


@transaction.atomic
def warn(administrator: User, complaint: Complaint, text: str, *, clears: bool) -> None:
    member = _accused(complaint)
    _settle(administrator, complaint, Outcome.WARNED)
    warning.give(administrator, member, text, complaint.game)
    if clears:
        _clear(complaint)


@transaction.atomic
def ban(
    administrator: User, complaint: Complaint, reason: str, days: int | None, *, clears: bool
) -> None:
    member = _accused(complaint)
    if member.is_staff:
        raise Declined(_("An administrator cannot be banned. Take that role away first."))
    if cases.ban_would_wait(complaint):
        _settle(administrator, complaint, Outcome.BAN_WAITS)
        Complaint.objects.filter(pk=complaint.pk).update(ban_reason=reason, ban_days=days)
        # The game may have ended since the complaint was read.
        transaction.on_commit(lambda: _begin_bans(complaint.game_id))
    else:
        _settle(administrator, complaint, Outcome.BANNED)
        try:
            standing.ban_at_least(member, reason, terms.after(days), administrator)
        except standing.RefusedError as refusal:
            raise Declined(str(refusal)) from None
    if clears:
        _clear(complaint)


def withdraw_ban(administrator: User, complaint: Complaint) -> None:
    """Call off a ban that waits for the game's end."""
    waits = Complaint.objects.filter(subject=complaint.subject, outcome=Outcome.BAN_WAITS)
    if not (
        access.is_whole(complaint)
        and waits.update(outcome=Outcome.DISMISSED, settled_by=administrator, ban_reason="")
    ):
        raise Declined(_("No ban is waiting: it has begun, or been withdrawn."))


@transaction.atomic
def forget(member: User) -> None:
    """They are leaving. Complaints about what they wrote in games stay, as that does."""
    kinds = [Complaint.Kind.PROFILE, Complaint.Kind.MEMBER]
    theirs = Complaint.objects.filter(accused=member, kind__in=kinds, seat=None)
    reporters = theirs.filter(outcome="").exclude(reporter=None).values_list("reporter", flat=True)
    text = _("%s has deleted their account, so your report of them is closed.") % member.username
    notices.notify_all(set(reporters), text, "")
    theirs.delete()


def unseal(game_id: int) -> None:
    """After a game's end, begin the bans that waited for it and announce its complaints."""
    _begin_bans(game_id)
    filing.tell_administrators(game=game_id)


def _begin_bans(game_id: int | None) -> None:
    waits = Complaint.objects.filter(game=game_id, outcome=Outcome.BAN_WAITS)
    for each in waits.select_related("game", "accused", "settled_by"):
        if cases.ban_would_wait(each):
            continue
        with transaction.atomic():
            is_ours = waits.filter(pk=each.pk).update(outcome=Outcome.BANNED)
            # Those settled along with it have no terms of their own.
            if is_ours and each.accused and each.ban_reason:
                with suppress(standing.RefusedError):  # They have become an administrator.
                    until = terms.after(each.ban_days)
                    standing.ban_at_least(each.accused, each.ban_reason, until, each.settled_by)


def _accused(complaint: Complaint) -> User:
    if member := access.accused(complaint):
        return member
    raise Declined(_("There is no account here that you can warn or ban."))


def _clear(complaint: Complaint) -> None:
    if complaint.comment:
        clearing.remove(complaint.comment)
    elif complaint.kind == Complaint.Kind.PROFILE:
        clearing.clear(complaint.accused, complaint.seat)
    else:
        raise Declined(_("This report is not about a profile or a comment."))


def _settle(administrator: User, complaint: Complaint, outcome: Complaint.Outcome) -> None:
    """Acting on a post or a profile also settles the other complaints about it."""
    wanted = [complaint.pk]
    if outcome != Outcome.DISMISSED and complaint.kind != Complaint.Kind.MEMBER:
        alike = access.waiting(administrator).filter(subject=complaint.subject)
        wanted += alike.values_list("pk", flat=True)
    waiting = Complaint.objects.filter(pk__in=wanted, outcome="")
    held = list(waiting.select_for_update().order_by("pk"))
    if complaint not in held:
        raise Declined(_("This report has been dealt with already, so nothing more was done."))
    waiting.update(outcome=outcome, settled_by=administrator, settled_at=timezone.now())
    for each in held:
        if each.reporter:  # Never how: that could tie an alias to a member.
            text = _("An administrator has dealt with your report: %s. Thank you.")
            notices.notify(each.reporter, text % cases.headline(each))
