"""Telling a member that the way into their account has changed."""

from django.conf import settings
from django.utils.translation import gettext as _

from mafia_site import outbox
from mafia_site.accounts import notices
from mafia_site.accounts.models import User
from mafia_site.face.mail import message


def send(member: User, subject: str, text: str) -> None:
    text += " " + _("If that was not you, tell the moderators of your games, and an administrator.")
    notices.notify(member, text)
    # Whoever made the change can read the notice first, but not the member's mail.
    mail(member, subject, text)


def of_a_new_email(member: User, email: str) -> None:
    text = _("Your email address was changed to %s.") % email
    send(member, _("Your email address"), text if email else _("Your email address was removed."))


def mail(member: User, subject: str, body: str) -> None:
    if settings.MAIL_ENABLED and member.email:
        outbox.queue_mail(message(subject, body, member.email))
