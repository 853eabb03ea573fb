"""Web push (RFC 8030, 8291). Cryptography is imported on use, to keep idle processes small."""

import json
import logging
import re
from contextlib import closing
from datetime import timedelta
from email.utils import parseaddr
from fnmatch import fnmatchcase
from http.client import HTTPSConnection

from django.conf import settings
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode

from mafia_site.notifications import push_keys
from mafia_site.notifications.letters import Letter
from mafia_site.notifications.models import Device

TIMEOUT_SECONDS = 10
KEPT_AT_MOST = timedelta(days=1)
# Stricter than a URL parser, so that the host which is checked is the host which is called.
ADDRESS = re.compile(r"https://([a-z0-9.-]+(?::[0-9]{1,5})?)(/[!-~]*)")

logger = logging.getLogger(__name__)


class ServiceDown(Exception):
    """The outbox will try again."""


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


def send(device: Device, letter: Letter, topic: str) -> None:
    place = locate(device.address)
    if place is None:  # Its service has been taken off the list.
        device.delete()
        return
    host, path = place
    left = letter.good_until - timezone.now() if letter.good_until else KEPT_AT_MOST
    headers = {
        "Authorization": _authorization(host),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, int(min(left, KEPT_AT_MOST).total_seconds()))),
    }
    words = {"title": letter.title, "body": letter.detail, "path": letter.path, "tag": topic}
    # http.client follows no redirect, so a service cannot send the site anywhere else.
    with closing(HTTPSConnection(host, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("POST", path, _encrypt(device, json.dumps(words)), headers)
        status = connection.getresponse().status
    if status in {404, 410}:
        device.delete()
    elif status in {408, 429} or status >= 500:
        raise ServiceDown(f"{host} answered {status}.")
    elif status >= 300:
        logger.warning("%s refused a push for good (%d).", host, status)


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
    from py_vapid import Vapid

    vapid = Vapid.from_raw(push_keys.pair().private.encode())
    vapid.conf["no-strict"] = True  # Its own check of `sub` refuses an address with a port.
    mailbox = f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    claims = {
        "aud": f"https://{host}",
        "sub": settings.SITE_URL if settings.SITE_URL.startswith("https://") else mailbox,
        "exp": int((timezone.now() + timedelta(hours=12)).timestamp()),
    }
    return str(vapid.sign(claims)["Authorization"])
