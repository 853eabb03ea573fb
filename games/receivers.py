"""What games do when something happens to an account."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.services import staffing
from mafia_site.accounts import signals
from mafia_site.accounts.models import User


@receiver(signals.recovery_link_used)
def announce_recovery(user: User, issued_by: User | None, **_more: Any) -> None:
    names = {"name": user.username, "who": issued_by.username if issued_by else _("the operator")}
    text = _("%(name)s's password was reset with a link from %(who)s.") % names
    staffing.report_on_account(user, text)


@receiver(signals.member_banned)
def announce_ban(user: User, **_more: Any) -> None:
    staffing.report_on_account(user, _("%s has been banned from the site.") % user.username)
    staffing.strike_off(user)
