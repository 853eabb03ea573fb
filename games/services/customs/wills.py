"""A player's last will, which is published when they die (C24)."""

from django.utils.translation import gettext as _

from games import markup
from games.access import Viewer
from games.selectors.thread import composing
from games.services.locking import Declined, locked_for


def write(viewer: Viewer, text: str) -> None:
    with locked_for(viewer) as locked:
        game, seat = locked.game, locked.seat
        if not game.allows_wills:
            raise Declined(_("This game does not allow wills."))
        if seat.key not in game.state.living:
            raise Declined(_("The dead cannot change their wills."))
        locked.require_open(locked.phase.serial)
        if locked.phase.orders_locked:
            raise Declined(_("This phase was reopened with its orders, votes and wills locked."))
        if claims := markup.find_claims(text, composing.forbidden(locked.viewer)):
            why = _(
                "This game forbids revealing a role or private knowledge, and your will has %s."
            )
            raise Declined(why % composing.quoted(claims))
        seat.will = text
        seat.save(update_fields=["will"])
        locked.touch(seat.key)
