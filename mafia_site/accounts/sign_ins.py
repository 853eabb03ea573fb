"""Where a member is signed in. Visits are not recorded: they would show who is about at night."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from mafia_site.accounts import browsers, signals
from mafia_site.accounts.models import User
from mafia_site.accounts.session_store import SessionStore, prefix

MOST = 100  # at a time, for one member
_BEGUN = "sign_in"


@dataclass(frozen=True)
class SignIn:
    handle: str  # A page never holds the session's key, which is as good as a password.
    browser: str
    since: datetime
    is_this_one: bool


def begin(request: HttpRequest, user: User, **_signal: Any) -> None:
    request.session[_BEGUN] = {
        "browser": browsers.name(request.headers.get("User-Agent", "")),
        "since": timezone.now().isoformat(),
    }
    request.session.set_expiry(None)  # It was short, if they began at a provider.
    request.session.cycle_key()  # Django chose the key before it knew the member.
    SessionStore.clear_expired()
    for oldest in of(user, request.session.session_key)[MOST:]:
        end_others(user, request.session.session_key, oldest.handle)


def end(request: HttpRequest, user: User | None, **_signal: Any) -> None:
    if user:
        with transaction.atomic():
            request.session.delete()  # Django would do so only after open pages had asked again.
            signals.signed_out.send(sender=User, user=user)


def of(member: User, current_key: str | None) -> list[SignIn]:
    """This one first, then the newest."""
    found = [
        SignIn(
            handle=_handle(row),
            browser=data[_BEGUN]["browser"],
            since=datetime.fromisoformat(data[_BEGUN]["since"]),
            is_this_one=row.session_key == current_key,
        )
        for row, data in _live(member)
    ]
    return sorted(found, key=lambda each: (each.is_this_one, each.since), reverse=True)


@transaction.atomic
def end_others(member: User, current_key: str | None, handle: str | None = None) -> None:
    """All of them, or the one with this handle."""
    for row, data in _live(member):
        if row.session_key != current_key and handle in {None, _handle(row)}:
            row.delete()
            signals.sign_in_ended.send(sender=User, user=member, session=data)
    signals.signed_out.send(sender=User, user=member)


def _live(member: User) -> list[tuple[Session, dict[str, Any]]]:
    """A session from before a change of password is still stored, but opens nothing."""
    rows = Session.objects.filter(
        session_key__startswith=prefix(member.pk), expire_date__gt=timezone.now()
    )
    owner = (str(member.pk), member.get_session_auth_hash())
    return [
        (row, data)
        for row in rows
        if ((data := row.get_decoded()).get(SESSION_KEY), data.get(HASH_SESSION_KEY)) == owner
    ]


def _handle(row: Session) -> str:
    return salted_hmac("accounts.sign-in", row.session_key).hexdigest()[:20]
