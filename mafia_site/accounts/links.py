"""One-use links. Opening one only finds it: mail scanners and chat previews open links too."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from mafia_site.accounts.models import Link, User

Purpose = Link.Purpose

MOST_INVITATIONS = 500  # waiting to be used
LIFETIMES = {
    Purpose.FIRST_ADMIN: timedelta(days=7),
    Purpose.INVITATION: timedelta(days=14),
    Purpose.RECOVERY: timedelta(hours=24),
    Purpose.RESET: timedelta(hours=2),
}
ROUTES = {
    Purpose.FIRST_ADMIN: "first_admin",
    Purpose.INVITATION: "invitation",
    Purpose.RECOVERY: "recover",
    Purpose.RESET: "recover",
}


class SpentError(Exception):
    """Another request used the link first."""


def issue(
    purpose: Purpose, *, user: User | None = None, issued_by: User | None = None, note: str = ""
) -> str:
    """Makes a link and returns its path, which cannot be looked up again."""
    token, now = secrets.token_urlsafe(24), timezone.now()
    Link.objects.filter(expires_at__lte=now).delete()
    Link.objects.create(
        digest=_digest(token),
        purpose=purpose,
        user=user,
        issued_by=issued_by,
        note=note,
        expires_at=now + LIFETIMES[purpose],
    )
    return reverse(ROUTES[purpose], args=[token])


def live(*purposes: Purpose) -> QuerySet[Link]:
    return Link.objects.filter(purpose__in=purposes, expires_at__gt=timezone.now())


def find(token: str, *purposes: Purpose) -> Link | None:
    return _if_usable(live(*purposes).filter(digest=_digest(token)).first())


def find_again(pk: int) -> Link | None:
    """One that was found earlier, if it still works. A session keeps this, and never the token."""
    return _if_usable(live(*Purpose).filter(pk=pk).first())


def _if_usable(link: Link | None) -> Link | None:
    if link and link.purpose == Purpose.FIRST_ADMIN and User.objects.administrators().exists():
        return None
    return link


def spend(link: Link) -> None:
    """Call it in the transaction that does what the link is for."""
    deleted, _ = Link.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise SpentError
    if link.purpose == Purpose.FIRST_ADMIN:
        Link.objects.filter(purpose=link.purpose).delete()


def first_admin_path() -> str | None:
    return None if User.objects.administrators().exists() else issue(Purpose.FIRST_ADMIN)


def full_url(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
