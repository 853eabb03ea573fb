"""Where allauth is taught the site's nicknames, words and registration policy."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from allauth.core import ratelimit
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from mafia_site.accounts import policy
from mafia_site.accounts.models import SitePolicy, User
from mafia_site.face import current
from mafia_site.names import name_key


class NicknameBackend(AuthenticationBackend):  # type: ignore[misc]
    """Takes any spelling of a nickname (C13). Stored sessions name this class by its path."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        if member := User.objects.named(credentials.get("username") or "").first():
            credentials["username"] = member.username
        return super().authenticate(request, **credentials)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That nickname and password don’t match."),
        "email_password_mismatch": _("That email address and password don’t match."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return policy.current().registration == SitePolicy.Registration.OPEN

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """allauth would announce each sign-in and sign-out, which the header already shows."""

    def get_client_ip(self, request: HttpRequest) -> str:
        """A visitor who goes round the CDN passes fewer proxies than `MAFIA_PROXIES` counts."""
        with suppress(ImproperlyConfigured, PermissionDenied):
            return str(super().get_client_ip(request))
        # Only the last entry is then sure to be a proxy's word.
        with suppress(ValueError):
            nearest = request.headers.get("X-Forwarded-For", "").rpartition(",")[2]
            return str(ip_address(nearest.strip()))
        return str(request.META["REMOTE_ADDR"])

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """allauth's own limit starts afresh for each spelling of a nickname or of the host."""
        if not _count_wrong_password(request, credentials, dry_run=True):
            raise self.validation_error("too_many_login_attempts")
        super().pre_authenticate(request, **credentials)

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        _count_wrong_password(request, credentials)


def _count_wrong_password(
    request: HttpRequest, credentials: dict[str, Any], *, dry_run: bool = False
) -> bool:
    """Whether it is within the limit."""
    key = "login:" + name_key(credentials.get("email") or credentials.get("username", ""))
    return bool(ratelimit.consume(request, action="wrong_password", key=key, dry_run=dry_run))


class TwoStepAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code is wrong, too old or already used. Try the next one.")
    }

    def build_totp_url(self, user: User, secret: str) -> str:
        face = current.face()
        site = face.own_name or urlsplit(settings.SITE_URL).hostname or face.name
        query = urlencode({"secret": secret, "issuer": site}, quote_via=quote)
        return f"otpauth://totp/{quote(user.username, safe='')}?{query}"
