"""Short messages from the site to one member."""

from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from mafia_site import sql
from mafia_site.accounts.models import Notice, User


def notify(user: User, text: str, path: str = "") -> Notice:
    """`text` is plain text; `path` is the page on this site that it is about."""
    return Notice.objects.create(user=user, text=text, path=path)


def notify_all(members: Collection[int], text: str, path: str, topic: str = "") -> None:
    """It takes the place of each member's last notice on the same topic."""
    if not members:
        return
    them = sql.blanks(members)
    if topic:
        supersede = f"""UPDATE accounts_notice SET superseded = TRUE, read = TRUE
        WHERE topic = %s AND NOT superseded AND user_id IN ({them})"""
        sql.rows(supersede, [topic, *members])
    add = f"""INSERT INTO accounts_notice (user_id, text, path, topic, created_at, read, superseded)
    SELECT id, %s, %s, %s, %s, FALSE, FALSE FROM accounts_user WHERE id IN ({them})"""
    sql.rows(add, [text, path, topic, sql.moment(timezone.now()), *members])


def nudge(members: Collection[int], text: str, path: str, topic: str) -> None:
    """For what can happen often: whoever has an unread notice on the topic gets no other."""
    unread = Notice.objects.filter(user__in=members, topic=topic, read=False)
    notify_all(set(members) - set(unread.values_list("user", flat=True)), text, path, topic)


def unread_count(user: User | AnonymousUser) -> int:
    if not isinstance(user, User):
        return 0
    unread = "SELECT COUNT(*) FROM accounts_notice WHERE user_id = %s AND read = %s"
    return int(sql.rows(unread, [user.pk, False])[0][0])


def mark_read(user: User, count: int) -> None:
    """Marks the oldest `count`, so that one which came after the page was shown stays unread.

    A page carries a count because ids would show how many notices other members get.
    """
    oldest = user.notices.order_by("pk").values("pk")[:count]
    user.notices.filter(pk__in=oldest, read=False).update(read=True)
