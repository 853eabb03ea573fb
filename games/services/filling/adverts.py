"""Advertise that a running public game wants a replacement.

An advert is one public flag, which follows no secret: it says nothing of who has asked to leave,
nor of how many. So any replacement ends it, and a moderator who needs another advertises again.
"""

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import ALL, Game, LogLine
from games.services import limits
from games.services.filling import calls
from games.services.locking import Declined
from games.services.moderating import log
from games.services.notices import chat
from mafia_site.notifications.models import Kind


def advertise(viewer: Viewer) -> str:
    """The one place where an advert is made. Returns why members were not told, if so."""
    with log.moderating(viewer) as locked:
        game = locked.game
        if game.visibility != Game.Visibility.PUBLIC:
            raise Declined(_("Only a public game can advertise for a replacement."))
        if game.wants_replacement:
            return ""
        game.wants_replacement = True
        log.write(locked, LogLine.Kind.PEOPLE, _("Advertised for a replacement."))
        locked.touch(ALL)
        chat.replacement_wanted(locked)
        try:
            limits.ADVERTS_OF_A_GAME.require_room(game.calls.filter(kind=Kind.REPLACEMENT))
            calls.make(locked, Kind.REPLACEMENT, limits.ADVERTS_ANNOUNCED)
        except Declined as declined:
            return str(declined)
        return ""


def withdraw(viewer: Viewer) -> None:
    with log.moderating(viewer) as locked:
        if locked.game.wants_replacement:
            locked.game.wants_replacement = False
            log.write(locked, LogLine.Kind.PEOPLE, _("Withdrew the advert for a replacement."))
            locked.touch(ALL)
