"""Mail leaves through the outbox, so that no page waits for a mail server."""

import logging
import threading
from contextlib import suppress
from email.utils import make_msgid, parseaddr
from smtplib import SMTPRecipientsRefused
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives, get_connection
from django.dispatch import receiver

from mafia_site.outbox.jobs import drained, handler, queue

logger = logging.getLogger(__name__)

_thread = threading.local()


def queue_mail(message: EmailMessage) -> None:
    """Send this once the caller's transaction commits. A site without mail drops it."""
    if message.attachments:
        raise ValueError("The outbox does not carry attachments.")
    if not settings.MAIL_ENABLED or not message.recipients():
        return
    # Fixed now, so that a mail client can tell that a repeat is a repeat.
    message_id = make_msgid(domain=parseaddr(message.from_email)[1].rpartition("@")[2] or None)
    fields = {
        "subject": " ".join(str(message.subject).split()),
        "body": str(message.body),
        "from_email": message.from_email,
        "to": message.to,
        "cc": message.cc,
        "bcc": message.bcc,
        "reply_to": message.reply_to,
        "headers": {"Message-ID": message_id, **message.extra_headers},
        "alternatives": [list(part) for part in getattr(message, "alternatives", [])],
    }
    queue("mail", {"fields": fields, "subtype": message.content_subtype})


@handler("mail", slow=True)
def _send(payload: dict[str, Any]) -> None:
    message = EmailMultiAlternatives(**payload["fields"])
    message.content_subtype = payload["subtype"]
    send_mail(message)


def send_mail(message: EmailMessage) -> None:
    """For a slow handler. It raises if the message should be tried again."""
    try:
        message.connection = _connection()
        message.send()
    except SMTPRecipientsRefused as refusal:
        code = min(code for code, _reason in refusal.recipients.values())
        if code < 500:
            _hang_up()  # The server may have done so.
            raise
        # 5xx is the server's last word, and asking again harms the site's name as a sender.
        logger.warning("The mail server refused a message's recipient for good (%d).", code)
    except Exception:
        _hang_up()
        raise


def _connection() -> Any:
    """One for each run of jobs: a TLS handshake and a login cost more than a message."""
    if not hasattr(_thread, "connection"):
        _thread.connection = get_connection()
        _thread.connection.open()
    return _thread.connection


@receiver(drained)
def _hang_up(**_: Any) -> None:
    if connection := vars(_thread).pop("connection", None):
        with suppress(OSError):  # smtplib's errors are among these.
            connection.close()
