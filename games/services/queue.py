"""What waits for a moderator."""

from django.db.models import Max

from games.models import MODS, Post, QueueItem, Seat
from games.services.table import Table


def add(
    table: Table,
    kind: QueueItem.Kind,
    *,
    seat: Seat | None = None,
    post: Post | None = None,
    text: str = "",
) -> None:
    last = table.game.queue.aggregate(last=Max("number"))["last"] or 0
    QueueItem.objects.create(
        game=table.game,
        number=last + 1,
        kind=kind,
        phase=table.phase,
        seat=seat,
        post=post,
        raised_by=table.user,
        text=text,
        at=table.now,
    )
    table.touch(MODS)


def settle(table: Table, **which: object) -> int:
    table.touch(MODS)
    return table.game.queue.filter(settled_at=None, **which).update(settled_at=table.now)
