"""Refuse a sign-up, and take that back.

Neither is logged, since the log is public after the game. To others, the member has simply left.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import RefusedSignup
from games.selectors.hosting import refusals
from games.services import limits
from games.services.hosting import signups
from games.services.locking import Declined, LockedGame, locked_for
from games.services.notices import notifying
from mafia_site.accounts.models import User


@contextmanager
def _at_the_door(viewer: Viewer) -> Iterator[LockedGame]:
    with locked_for(viewer) as locked:
        if not refusals.may_refuse(locked.viewer):
            raise Declined(_("You can no longer change who may join this game."))
        yield locked


def refuse(viewer: Viewer, member: User, reason: str) -> None:
    with _at_the_door(viewer) as locked:
        game = locked.game
        if game.refused.filter(user=member).exists():  # The form was sent twice.
            return
        if member.pk == game.host_id:
            raise Declined(_("The host cannot be refused."))
        if member not in refusals.refusable(locked.viewer):
            raise Declined(_("%s is not among those whom you can see on the list.") % member)
        limits.REFUSED.require_room(game.refused.all())
        RefusedSignup.objects.create(game=game, user=member, reason=reason, at=locked.now)
        text = _("The host has refused your sign-up for %s.") % game.title
        why = _("Their reason: %s") % reason if reason else ""
        notifying.to_member(locked, member, f"{text} {why}".strip())
        signups.drop(locked, member)


def take_back(viewer: Viewer, name: str) -> None:
    with _at_the_door(viewer) as locked:
        for row in locked.game.refused.filter(user__in=User.objects.named(name)):
            text = _("The host has taken back their refusal. You may join %s again.")
            notifying.to_member(locked, row.user, text % locked.game.title)
            row.delete()
