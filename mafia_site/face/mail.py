"""A mail in the site's name."""

import re
from email.header import Header
from email.utils import parseaddr, quote

from django.conf import settings
from django.core.mail import EmailMessage

from mafia_site.face import current


def message(
    subject: str, body: str, to: str, headers: dict[str, str] | None = None
) -> EmailMessage:
    face, sender = current.face(), settings.DEFAULT_FROM_EMAIL
    if face.own_name:
        # Django would decode what looks like an encoded word, which can hold a line break.
        name = quote(_one_line(face.name).replace("=?", "= ?"))
        sender = f'"{name}" <{parseaddr(sender)[1]}>'
        body += f"\n\n-- \n{face.name}"
    return EmailMessage(_subject(f"[{face.name}] {subject}"), body, sender, [to], headers=headers)


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def _subject(text: str) -> str:
    line = _one_line(text)
    # Left bare, whatever looks like an encoded word would be decoded by the reader's program.
    return " ".join(Header(line, "utf-8").encode().split()) if "=?" in line else line
