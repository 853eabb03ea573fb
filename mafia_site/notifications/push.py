"""Web push (RFC 8030, 8291). Cryptography is imported on use, to keep idle processes small."""

import json
import logging
import re
from datetime import timedelta
from email.utils import parseaddr
from fnmatch import fnmatchcase
from functools import lru_cache

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode

from mafia_site import outbox
from mafia_site.face import current
from mafia_site.notifications import devices, push_keys
from mafia_site.notifications.letters import Letter
from mafia_site.notifications.models import Device
from mafia_site.outbox import alarm, calls

KEPT_AT_MOST = timedelta(days=1)
TOKEN_SECONDS = 6 * 60 * 60
BUSY = {406, 408, 429}  # Windows throttles with 406.
# Stricter than a URL parser, so that the host which is checked is the host which is called.
ADDRESS = re.compile(r"https://([a-z0-9.-]+(?::[0-9]{1,5})?)(/[!-~]*)")

logger = logging.getLogger(__name__)


def locate(address: str) -> tuple[str, str] | None:
    """The host and path of an address, if it belongs to a known push service."""
    parts = ADDRESS.fullmatch(address)
    if parts and any(fnmatchcase(parts[1], known) for known in settings.PUSH_SERVICES):
        return parts[1], parts[2]
    return None


def are_keys(public_key: str, auth_secret: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point = urlsafe_base64_decode(public_key)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return len(point) == 65 and len(urlsafe_base64_decode(auth_secret)) == 16
    except ValueError:
        return False


def send(device: Device, letter: Letter, topic: str, *, urgent: bool = False) -> None:
    """Send one push. An `urgent` one wakes a phone that is saving its battery."""
    place = locate(device.address)
    if place is None:  # Its service is not in `PUSH_SERVICES`.
        device.delete()
        return
    host, path = place
    hold = f"push-hold/{device.digest}"
    if (until := cache.get(hold)) and until > timezone.now():
        raise outbox.TryAgain(f"{host} asked for a rest.", after=until - timezone.now())
    left = letter.good_until - timezone.now() if letter.good_until else KEPT_AT_MOST
    headers = {
        "Authorization": _authorization(host),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, int(min(left, KEPT_AT_MOST).total_seconds()))),
        "Urgency": "high" if urgent else "normal",
    }
    title = " · ".join(filter(None, [letter.title, current.face().own_name]))
    words = {"title": title, "body": letter.detail, "path": letter.path, "tag": topic}
    reply = calls.post(host, path, _encrypt(device, json.dumps(words)), headers)
    if reply.status in {404, 410}:
        devices.drop_as_gone(device)
    elif reply.status in BUSY or reply.status >= 500:
        if rest := calls.rest(reply.headers.get("Retry-After", "")):
            cache.set(hold, timezone.now() + rest, rest.total_seconds())
        raise outbox.TryAgain(f"{host} answered {reply.status}.", after=rest)
    elif reply.status >= 300:
        logger.error("%s refused a push for good (%d).", host, reply.status)
        alarm.sound()


def _encrypt(device: Device, text: str) -> bytes:
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    sealed: bytes = http_ece.encrypt(
        text.encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(device.public_key),
        auth_secret=urlsafe_base64_decode(device.auth_secret),
    )
    return sealed


def _authorization(host: str) -> str:
    """The VAPID header. A token is reused for hours, as push services ask."""
    mailbox = f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    contact = settings.SITE_URL if settings.SITE_URL.startswith("https://") else mailbox
    period = int(timezone.now().timestamp()) // TOKEN_SECONDS
    # Good for the whole of the next period too, in case the service's clock is ahead.
    return _signed(push_keys.pair().private, host, contact, (period + 2) * TOKEN_SECONDS)


@lru_cache(maxsize=128)
def _signed(private_key: str, host: str, contact: str, expiry: int) -> str:
    from py_vapid import Vapid

    vapid = Vapid.from_raw(private_key.encode())
    vapid.conf["no-strict"] = True  # Its own check of `sub` refuses an address with a port.
    claims = {"aud": f"https://{host}", "sub": contact, "exp": expiry}
    return str(vapid.sign(claims)["Authorization"])
