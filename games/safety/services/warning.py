"""Warn a member, in their inbox and by mail."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game
from games.safety import access
from games.safety.models import MemberWarning
from games.services.locking import Declined
from mafia_site.accounts import alerts, notices
from mafia_site.accounts.models import User


def give(administrator: User, member: User, text: str, game: Game | None = None) -> None:
    MemberWarning.objects.create(member=member, by=administrator, text=text, game=game)
    told = _("A warning from the site’s administrators: %s") % text
    notices.notify(member, told)
    alerts.mail(member, _("A warning"), told)


@transaction.atomic
def give_directly(administrator: User, member: User, text: str, *, seen: int) -> None:
    """`seen` is how many warnings the member had when the form was drawn."""
    if not User.objects.select_for_update(no_key=True).filter(pk=member.pk):
        raise Declined(_("They have deleted their account."))
    if access.warnings(administrator, member).count() != seen:
        raise Declined(_("They have just been warned. Send this again if they need another."))
    give(administrator, member, text)
