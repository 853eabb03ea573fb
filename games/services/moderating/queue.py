"""Add and settle the items in the moderators' queue."""

from django.db.models import Max
from django.utils.translation import gettext as _

from games.models import MODS, Post, QueueItem, Seat
from games.services import limits
from games.services.locking import LockedGame
from games.services.notices import notifying

Kind = QueueItem.Kind
_REQUESTS = (Kind.FLAG, Kind.REPLACEMENT)


def add(
    locked: LockedGame,
    kind: QueueItem.Kind,
    *,
    seat: Seat | None = None,
    post: Post | None = None,
    text: str = "",
) -> None:
    # A flag for a forbidden phrase is raised in the name of the post's author, and does not count
    # against their limit.
    if kind in _REQUESTS and locked.user and not (post and post.author_id == locked.user.pk):
        theirs = QueueItem.objects.filter(raised_by=locked.user, kind__in=_REQUESTS)
        limits.REQUESTS_A_DAY.require_room(theirs)
    last = locked.game.queue.aggregate(last=Max("number"))["last"] or 0
    QueueItem.objects.create(
        game=locked.game,
        number=last + 1,
        kind=kind,
        phase=locked.phase,
        seat=seat,
        post=post,
        raised_by=locked.user,
        text=text,
        at=locked.now,
    )
    locked.touch(MODS)
    _tell(locked, kind, text, post)


def _tell(locked: LockedGame, kind: QueueItem.Kind, text: str, post: Post | None) -> None:
    title = locked.game.title
    if kind == Kind.ACCOUNT:  # Sent in full, since it may mean that a seat was stolen.
        notifying.of_a_need(locked, f"{title}: {text}")
        return
    wording = {
        Kind.FLAG: _("A post in %s is flagged.") if post else _("Someone in %s is reported."),
        Kind.QUESTION: _("A player in %s has written to the moderators."),
        Kind.DUE: _("A player in %s is due a modkill or a replacement."),
        Kind.REPLACEMENT: _("A seat in %s needs a new player."),
        Kind.MANUAL: _("An order in %s needs your ruling."),
        Kind.STUCK: _("%s is stuck, and needs you."),
    }
    notifying.of_a_need(locked, wording[kind] % title, kind)


def settle(locked: LockedGame, **which: object) -> int:
    locked.touch(MODS)
    return locked.game.queue.filter(settled_at=None, **which).update(settled_at=locked.now)
