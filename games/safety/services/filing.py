"""Take a member's complaint, and tell those who may know of it."""

from collections.abc import Iterable
from dataclasses import replace

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from games.access import identify
from games.models import Game, QueueItem
from games.safety import access
from games.safety.models import Complaint
from games.safety.selectors import cases, subjects
from games.safety.selectors.subjects import Subject
from games.services import limits
from games.services.locking import Declined, LockedGame, lock
from games.services.moderating import queue
from mafia_site.accounts import notices
from mafia_site.accounts.models import User


def why_not(reporter: User, subject: Subject) -> str:
    if subject.is_machine_made:
        return _("The site or one of its bots wrote this, so there is nobody to report.")
    if subject.accused == reporter:
        return _("You cannot report yourself.")
    earlier = Complaint.objects.filter(reporter=reporter, subject=subject.key)
    is_same = Q(text=subject.text, avatar=subject.avatar) & ~Q(kind=Complaint.Kind.MEMBER)
    if earlier.filter(Q(outcome="") | is_same).exists():
        return _("You have reported this already.")
    return ""


def file(reporter: User, subject: Subject, reason: str, words: str, *, calls: bool = False) -> None:
    """With `calls`, the reporter also asks for an administrator to step into the game."""
    if subject.game is None:
        with transaction.atomic():
            _store(reporter, subject, reason, words)
        return
    # Not `locked_for`: the moderators' copy must not be raised in the reporter's name.
    with lock(subject.game.pk) as locked:
        subject = replace(subject, game=locked.game)
        complaint = _store(reporter, subject, reason, words)
        if subjects.moderators_to_tell(subject, reporter):
            _pass_on(locked, complaint)
        if calls and subjects.may_call(subject):
            _call(locked.game, complaint)


def _store(reporter: User, subject: Subject, reason: str, words: str) -> Complaint:
    if why := why_not(reporter, subject):
        raise Declined(why)
    limits.COMPLAINTS_A_DAY.require_room(Complaint.objects.filter(reporter=reporter))
    kept = ("kind", "name", "accused", "text", "avatar", "game", "post", "comment", "seat")
    try:
        complaint = Complaint.objects.create(
            subject=subject.key,
            reporter=reporter,
            reason=reason,
            words=words,
            is_public=subject.is_public,
            is_masked=subject.is_masked,
            **{field: getattr(subject, field) for field in kept},
        )
    except IntegrityError:  # The same form, sent twice at once.
        raise Declined(_("You have reported this already.")) from None
    tell_administrators(pk=complaint.pk)
    return complaint


def tell_administrators(**which: int) -> None:
    """Tell each administrator who may know of one of these waiting complaints."""
    told = [
        each.pk
        for each in User.objects.administrators()
        if access.waiting(each).filter(**which).exists()
    ]
    text = _("A report is waiting for an administrator.")
    notices.nudge(told, text, reverse("admin_complaints"), "complaints")


def _pass_on(locked: LockedGame, complaint: Complaint) -> None:
    said = f"{cases.headline(complaint)}: {complaint.get_reason_display()}"
    later = _("The site’s administrators will have this report too.")
    text = "\n".join(filter(None, [said, complaint.words, later]))
    queue.add(locked, QueueItem.Kind.FLAG, seat=complaint.seat, post=complaint.post, text=text)


def _call(game: Game, complaint: Complaint) -> None:
    """Name the game, and nothing else, to the administrators who could step into it."""
    text = _("A member asks for an administrator to step into %s.") % game.title
    free = [each.pk for each in _outsiders(game) if each.pk != complaint.accused_id]
    notices.nudge(free, text, reverse("take_over", args=[game.slug]), f"{game.slug}/step-in")


def _outsiders(game: Game) -> Iterable[User]:
    for administrator in User.objects.administrators():
        part = identify(game, administrator)
        if not (part.seat or part.moderates):
            yield administrator
