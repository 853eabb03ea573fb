"""Which addresses a member may give. An address is a secret, so no refusal repeats any of it."""

import hashlib
import re
from dataclasses import dataclass, field

from django.conf import settings
from django.utils.translation import gettext as _

# Stricter than a URL parser, and what is called is built anew from these parts.
_PARTS = re.compile(r"(?i:https)://([^/?#]*)([^?#]*)\??([^#]*)#?")
_PATH = re.compile(r"/api(?:/v[0-9]{1,2})?/webhooks/([0-9]{1,20})/([A-Za-z0-9_-]{1,200})/?")
_OPTION = re.compile(r"thread_id=([0-9]{1,20})|wait=(?i:true|false)")


class NotAllowed(ValueError):
    """The message gives the reason, in words for whoever typed the address."""


@dataclass(frozen=True)
class Address:
    """One of Discord's. Two are equal if they lead to the same channel or thread."""

    host: str = field(compare=False)
    number: str
    token: str = field(repr=False)
    thread: str

    @property
    def url(self) -> str:
        """Older versions give a rest in milliseconds. With no `wait`, a lost message looks sent."""
        thread = self.thread and f"&thread_id={self.thread}"
        return f"https://{self.host}/api/v10/webhooks/{self.number}/{self.token}?wait=true{thread}"


def parse(typed: str) -> Address:
    parts = _PARTS.fullmatch(typed.strip().removeprefix("<").removesuffix(">"))
    if parts is None:
        raise NotAllowed(
            _("Paste Discord’s whole address. It begins with https://discord.com/ and has no #.")
        )
    host = parts[1].lower().removesuffix(":443")
    if host not in settings.WEBHOOK_HOSTS:
        raise NotAllowed(
            _(
                "Only Discord’s own webhooks are allowed. The address must begin with "
                "https://discord.com/, with no user name or port."
            )
        )
    if (path := _PATH.fullmatch(parts[2])) is None:
        raise NotAllowed(
            _(
                "That is on Discord, but is not a webhook’s address. One ends in /api/webhooks/, "
                "a number, a slash and a long token."
            )
        )
    options = [_OPTION.fullmatch(each) for each in parts[3].split("&") if each]
    threads = [each[1] for each in options if each and each[1]]
    if not all(options) or len(threads) > 1:
        raise NotAllowed(_("After the token, only ?thread_id= and a thread’s number may follow."))
    return Address(host, path[1], path[2], "".join(threads))


def on_discord(url: str) -> Address | None:
    try:
        return parse(url)
    except NotAllowed:
        return None


def line_of(url: str) -> str:
    """Names the queue that an address's messages wait in.

    Discord throttles a webhook as a whole, so all its threads and spellings share one.
    """
    known = on_discord(url)
    return hashlib.sha256((f"{known.number}/{known.token}" if known else url).encode()).hexdigest()
