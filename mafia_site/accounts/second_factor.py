"""Two-step sign-in: allauth's authenticator codes (TOTP) and its one-use recovery codes."""

from base64 import b64encode
from urllib.parse import quote, urlencode, urlsplit

from allauth.mfa.adapter import get_adapter
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from mafia_site.accounts import alerts
from mafia_site.accounts.models import User

Type = Authenticator.Type


def is_on(member: User) -> bool:
    return _factors(member).filter(type=Type.TOTP).exists()


def codes_left(member: User) -> int:
    rows = _factors(member).filter(type=Type.RECOVERY_CODES)
    return sum(len(RecoveryCodes(row).get_unused_codes()) for row in rows)


def new_secret() -> str:
    return str(totp.generate_totp_secret())


def fits(secret: str, code: str) -> bool:
    return bool(totp.validate_totp_code(secret, code))


def accepts(member: User, code: str) -> bool:
    """A code that is accepted is spent."""
    kinds = {Type.TOTP: totp.TOTP, Type.RECOVERY_CODES: RecoveryCodes}
    return any(kinds[row.type](row).validate_code(code) for row in _factors(member))


def app_link(member: User, secret: str) -> str:
    site = urlsplit(settings.SITE_URL).hostname or _("Mafia")
    query = urlencode({"secret": secret, "issuer": site})
    return f"otpauth://totp/{quote(member.username, safe='')}?{query}"


def qr_code(link: str) -> str:
    drawing: str = get_adapter().build_totp_svg(link)
    return f"data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}"


@transaction.atomic
def turn_on(member: User, secret: str) -> list[str]:
    """Returns the recovery codes."""
    _lock(member)
    remove(member)
    totp.TOTP.activate(member, secret)
    alerts.send(member, _("Two-step sign-in is on"), _("Two-step sign-in was turned on."))
    return list(RecoveryCodes.activate(member).get_unused_codes())


@transaction.atomic
def renew_codes(member: User) -> list[str]:
    _lock(member)
    _factors(member).filter(type=Type.RECOVERY_CODES).delete()
    alerts.send(member, _("New recovery codes"), _("Your recovery codes were replaced."))
    return list(RecoveryCodes.activate(member).get_unused_codes())


@transaction.atomic
def turn_off(member: User) -> None:
    if remove(member):
        alerts.send(member, _("Two-step sign-in is off"), _("Two-step sign-in was turned off."))


def remove(member: User) -> bool:
    """Whether there was anything to remove. The caller tells the member."""
    deleted, _kinds = _factors(member).delete()
    return bool(deleted)


def _factors(member: User) -> QuerySet[Authenticator]:
    rows: QuerySet[Authenticator] = Authenticator.objects.filter(user=member)
    return rows


def _lock(member: User) -> None:
    User.objects.select_for_update().get(pk=member.pk)
