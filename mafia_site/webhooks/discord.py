"""Send one message as Discord's "Execute Webhook" takes it, and say what the reply means."""

import json
from base64 import b64encode
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from http.client import HTTPException
from urllib.parse import unquote_to_bytes, urlsplit

from django.conf import settings

from mafia_site.outbox import calls
from mafia_site.webhooks import addresses

SILENT, UNREACHABLE = "timed out", "unreachable"


class Fate(Enum):
    SENT = auto()
    NOT_YET = auto()
    REFUSED = auto()  # this message
    GONE = auto()  # the webhook


@dataclass(frozen=True)
class Outcome:
    fate: Fate
    failure: str = ""  # a status, `SILENT` or `UNREACHABLE`: never words that could hold the token
    rest: timedelta = timedelta()  # before the next message


def send(url: str, content: str) -> Outcome:
    known = addresses.on_discord(url)
    parts = urlsplit(known.url if known else url)
    login, _at, host = parts.netloc.rpartition("@")
    path = (parts.path or "/") + (parts.query and f"?{parts.query}")
    body = json.dumps({"content": content, "allowed_mentions": {"parse": []}}).encode()
    headers = {
        "Content-Type": "application/json",
        # Discord's proxy may block any other form.
        "User-Agent": f"DiscordBot ({settings.SITE_URL or 'mafia-site'}, 1) mafia-site",
    }
    if login:
        pair = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
        headers["Authorization"] = f"Basic {b64encode(pair).decode()}"
    try:
        return _meaning(calls.post(host, path, body, headers, tls=parts.scheme == "https"))
    except TimeoutError:
        return Outcome(Fate.NOT_YET, SILENT)
    except (OSError, HTTPException):
        return Outcome(Fate.NOT_YET, UNREACHABLE)


def _meaning(reply: calls.Reply) -> Outcome:
    status, headers, rest = reply.status, reply.headers, timedelta()
    if headers.get("X-RateLimit-Remaining") == "0":
        rest = calls.rest(headers.get("X-RateLimit-Reset-After", ""))
    if 200 <= status < 300:
        return Outcome(Fate.SENT, rest=rest)
    if status in (408, 429) or status >= 500:
        asked = map(calls.rest, [headers.get("Retry-After", ""), _retry_after(reply.body)])
        return Outcome(Fate.NOT_YET, str(status), max(rest, *asked))
    return Outcome(Fate.GONE if status in (401, 404) else Fate.REFUSED, str(status), rest)


def _retry_after(body: bytes) -> str:
    try:
        return str(json.loads(body)["retry_after"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
