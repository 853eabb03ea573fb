"""Which complaints and warnings exist for an administrator, who may be playing in their game.

Every list, count and notice starts here. A seal is worked out from the game as it stands, and is
never stored.
"""

from django.db.models import BooleanField, Exists, ExpressionWrapper, Q, QuerySet
from django.http import Http404

from games import access
from games.models import Game
from games.safety.models import Complaint, MemberWarning
from mafia_site.accounts.models import User


def _unsealed(administrator: User) -> Q:
    """Rows of no game, of one that is over, or of one whose secrets they know as its moderator."""
    over = Q(game__status__in=[Game.Status.ENDED, Game.Status.ABANDONED])
    return Q(game=None) | over | Q(game__in=access.moderated_by(administrator).values("pk"))


def complaints(administrator: User) -> QuerySet[Complaint]:
    """Those that they may know of. Of one that `is_whole` denies, only what anyone can read."""
    assert administrator.is_staff
    whole = _unsealed(administrator)
    # That a post is said to be cheating may prove it true. A moderator may hide one for its secret.
    public = Q(is_public=True) & ~Q(reason=Complaint.Reason.CHEATING) & ~Q(post__hidden=True)
    others = User.objects.administrators().exclude(pk=administrator.pk)
    found = Complaint.objects.filter(whole | public, ~Q(accused=administrator) | ~Exists(others))
    return found.annotate(unsealed=ExpressionWrapper(whole, BooleanField()))


def is_whole(complaint: Complaint) -> bool:
    """Whether the administrator for whom `complaints` fetched it may read all of it."""
    return bool(vars(complaint)["unsealed"])


def accused(complaint: Complaint) -> User | None:
    """The account that it is about, if that administrator may know."""
    return complaint.accused if is_whole(complaint) or not complaint.is_masked else None


def waiting(administrator: User) -> QuerySet[Complaint]:
    return complaints(administrator).filter(outcome="")


def complaint(administrator: User, key: str) -> Complaint:
    found = complaints(administrator).filter(key=key).first()
    if found is None:
        raise Http404
    return found


def complaints_about(administrator: User, member: User) -> QuerySet[Complaint]:
    known = _unsealed(administrator) | Q(is_masked=False)
    return complaints(administrator).filter(known, accused=member)


def warnings(administrator: User, member: User) -> QuerySet[MemberWarning]:
    return MemberWarning.objects.filter(
        _unsealed(administrator) | Q(by=administrator), member=member
    )
