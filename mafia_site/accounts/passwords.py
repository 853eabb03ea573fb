"""Changing a password, and getting back in without one."""

from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from mafia_site.accounts import alerts, links, second_factor, signals
from mafia_site.accounts.models import Link, User
from mafia_site.accounts.providers import linked


def change(user: User, password: str, link: Link | None = None) -> None:
    """Ends the member's other sign-ins, and voids every link that could set their password."""
    user.set_password(password)  # Slow, and so done before the write lock is taken.
    with transaction.atomic():
        if link:
            links.spend(link)
        user.save(update_fields=["password"])
        user.password_links.all().delete()
        signals.signed_out.send(sender=User, user=user)
        if link and link.purpose == Link.Purpose.RECOVERY:
            _recover(user, link.issued_by)
        else:
            text = _("Your password was changed.")
            for account in linked.usable(user):  # A thief may have linked one of their own.
                text += " " + _("%s can still sign in as you.") % account
            alerts.send(user, _("Your password was changed"), text)


@transaction.atomic
def recovery_path(user: User, issued_by: User | None) -> str:
    user.password_links.filter(purpose=Link.Purpose.RECOVERY).delete()
    return links.issue(Link.Purpose.RECOVERY, user=user, issued_by=issued_by)


def mail_reset_link(request: HttpRequest, email: str) -> None:
    """Sends nothing if the address is no member's."""
    for user in User.objects.filter(email__iexact=email, is_active=True):
        with transaction.atomic():
            url = links.full_url(request, links.issue(Link.Purpose.RESET, user=user))
            body = render_to_string("accounts/reset_mail.txt", {"member": user, "url": url})
            alerts.mail(user, _("Choose a new password"), body.strip())


def _recover(user: User, issued_by: User | None) -> None:
    """A link by mail leaves the second factor in place, since a mailbox is only one factor."""
    if issued_by:
        text = _("Your password was changed with a recovery link from %(name)s.") % {
            "name": issued_by.username
        }
    else:
        text = _("Your password was changed with a recovery link made on the server.")
    if second_factor.remove(user):
        text += " " + _("It also turned off two-step sign-in.")
    if linked.remove_all(user):  # One of them may be how the account was lost.
        text += " " + _("Your linked accounts were unlinked.")
    alerts.send(user, _("Your password was changed"), text)
    signals.recovery_link_used.send(sender=User, user=user, issued_by=issued_by)
