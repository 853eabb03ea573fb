"""Spectators who are let in on secrets, and so can never take a seat (C19, C23)."""

from django.utils.translation import gettext as _

from games import access
from games.access import Viewer
from games.models import WATCH, LogLine, Watcher, side_channels
from games.models.side_channels import SPECTATORS, SideChannel
from games.services import limits
from games.services.locking import Declined, LockedGame, locked_for
from games.services.moderating import log
from games.services.notices import notifying
from mafia_site.accounts.models import User


def enter(viewer: Viewer) -> None:
    """Enter the spectators' channel, having been warned that the dead can post there."""
    with locked_for(viewer) as locked:
        game, seat = locked.game, locked.viewer.seat
        if locked.viewer.spectates:
            return
        if not locked.viewer.may_spectate:
            raise Declined(_("The spectators’ channel is not open to you."))
        if seat:
            entered = (*side_channels.seats_in(game, SPECTATORS), seat.key)
            side_channels.put(game, SideChannel(SPECTATORS, entered))
            locked.touch(seat.key)
        elif locked.user:
            _let_in(locked, locked.user, Watcher.Part.SPECTATOR)
        locked.touch(WATCH)


def _let_in(locked: LockedGame, user: User, part: Watcher.Part) -> None:
    terms = {"since": locked.now, "until": None}
    Watcher.objects.update_or_create(game=locked.game, user=user, part=part, defaults=terms)
    locked.game.signups.filter(user=user).delete()  # their place on the waiting list


def inform(viewer: Viewer, user: User) -> None:
    with log.moderating(viewer) as locked:
        game, found, name = locked.game, access.identify(locked.game, user), user.username
        if found.seat:
            raise Declined(
                _("%s holds a seat in this game, so cannot be shown its secrets.") % name
            )
        if found.moderates or found.is_informed:
            raise Declined(_("%s sees everything already.") % name)
        if not user.is_active:
            raise Declined(_("%s cannot sign in to the site.") % name)
        limits.INFORMED.require_room(game.watchers.filter(part=Watcher.Part.INFORMED, until=None))
        _let_in(locked, user, Watcher.Part.INFORMED)
        log.write(locked, LogLine.Kind.PEOPLE, _("Made %s an informed spectator.") % name)
        text = _("You are an informed spectator of %s: you see its secrets, and must keep them.")
        notifying.to_member(locked, user, text % game.title)
        locked.touch(WATCH)


def stop_informing(viewer: Viewer, user: User) -> None:
    with log.moderating(viewer) as locked:
        theirs = locked.game.watchers.filter(user=user, part=Watcher.Part.INFORMED, until=None)
        if not theirs.update(until=locked.now):
            raise Declined(_("%s is not an informed spectator.") % user.username)
        text = _("%s is no longer an informed spectator.") % user.username
        log.write(locked, LogLine.Kind.PEOPLE, text)
        locked.touch(WATCH)
