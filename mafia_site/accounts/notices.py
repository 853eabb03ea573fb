"""Short messages from the site to one member."""

from django.contrib.auth.models import AnonymousUser

from mafia_site.accounts.models import Notice, User


def notify(user: User, text: str, path: str = "") -> Notice:
    """`text` is plain text; `path` is the page on this site that it is about."""
    return Notice.objects.create(user=user, text=text, path=path)


def unread_count(user: User | AnonymousUser) -> int:
    return user.notices.filter(read=False).count() if isinstance(user, User) else 0
