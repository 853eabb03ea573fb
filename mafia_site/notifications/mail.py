"""Send a notice as an email, with a one-click unsubscribe link (RFC 8058)."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.template.loader import render_to_string
from django.urls import reverse

from mafia_site import outbox
from mafia_site.accounts.models import User
from mafia_site.face.mail import message
from mafia_site.notifications.letters import Letter
from mafia_site.notifications.models import Kind


def _signer(member: User) -> signing.Signer:
    # Salted with the address, so that links sent to a member's former address stop working.
    return signing.Signer(salt=f"unsubscribe/{member.email}")


def unsubscribe_path(member: User, kind: Kind) -> str:
    return reverse("unsubscribe", args=[_signer(member).sign(f"{member.pk}.{kind}")])


def subscriber(token: str) -> tuple[User, Kind] | None:
    number = token.partition(".")[0]
    if not (number.isascii() and number.isdecimal() and len(number) < 19):
        return None
    if member := User.objects.filter(pk=number).first():
        try:
            return member, Kind(_signer(member).unsign(token).partition(".")[2])
        except signing.BadSignature:
            pass
    return None


def send(member: User, kind: Kind, letter: Letter, notice_id: str) -> None:
    site = settings.SITE_URL
    unsubscribe = site + unsubscribe_path(member, kind)
    body = render_to_string(
        "notifications/notice.txt", {"letter": letter, "site": site, "unsubscribe": unsubscribe}
    )
    headers = {
        # The same at each attempt, so that a mail client can tell that a repeat is a repeat.
        "Message-ID": f"<{notice_id}.{member.pk}@{urlsplit(site).hostname}>",
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    outbox.send_mail(message(letter.title, body.strip(), member.email, headers))
