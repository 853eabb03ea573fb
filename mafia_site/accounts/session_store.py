"""Django's sessions, under keys by which a member's own can be found."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.utils import timezone
from django.utils.crypto import salted_hmac

from mafia_site import sql


def prefix(member: object) -> str:
    """Fills the 8 characters that the key's column has to spare. It is not unique."""
    return salted_hmac("accounts.session-prefix", str(member)).hexdigest()[:8]


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        live = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
        if "\0" not in (self.session_key or ""):
            for [data] in sql.rows(live, [self.session_key, sql.moment(timezone.now())]):
                return self.decode(data)
        self._session_key = None
        return {}

    def _get_new_session_key(self) -> str:
        key: str = super()._get_new_session_key()  # type: ignore[misc]
        member = getattr(self, "_session_cache", {}).get(SESSION_KEY)
        return prefix(member) + key if member else key
