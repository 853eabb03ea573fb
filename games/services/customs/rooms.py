"""Rooms: the channels that a moderator opens in mid-game, for any seats."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import LogLine, side_channels
from games.models.side_channels import ROOM, Hours, SideChannel
from games.services import limits
from games.services.locking import Declined, LockedGame
from games.services.moderating import log
from games.services.notices import notifying
from games.services.thread import new_posts
from mafia_site.names import name_key


def save(
    viewer: Viewer,
    number: int | None,
    *,
    name: str,
    seats: Sequence[str],
    hours: Hours,
    is_closed: bool = False,
    seen: str,
) -> None:
    """Change room `number`, or open a new one. Whoever is added can read all that it holds."""
    with log.moderating(viewer, seen) as locked:
        game = locked.game
        rooms = {each.key: each for each in side_channels.of(game, ROOM)}
        if number is None:
            limits.ROOMS.require_below(len(rooms))
        key = f"{ROOM}:{number or len(rooms) + 1}"
        others = [each for each in locked.viewer.channels if each.key != key and not each.is_line]
        taken = [_("Moderators"), _("Our seat"), *(each.name for each in others)]
        if name_key(name) in map(name_key, taken):
            raise Declined(_("This game already has a channel called “%s”.") % name)
        before = rooms.get(key, SideChannel(key, (), name))
        after = SideChannel(key, tuple(sorted(seats, key=int)), name, hours, is_closed)
        if after == before:
            return
        side_channels.put(game, after)
        text = " ".join(_changes(locked, before, after))
        log.write(locked, LogLine.Kind.PEOPLE, f"{_('Channel “%s”:') % name} {text}")
        post = new_posts.notice_in(locked, key, text)
        notifying.of_a_team_message(locked, post, after.seats)
        locked.touch(*before.seats, *after.seats)


def _changes(locked: LockedGame, before: SideChannel, after: SideChannel) -> list[str]:
    def only_in(one: SideChannel, other: SideChannel) -> str:
        return ", ".join(locked.game.names[key] for key in one.seats if key not in other.seats)

    hours = {
        "always": _("Open day and night."),
        "day": _("Open by day."),
        "night": _("Open by night."),
    }
    added, removed = only_in(after, before), only_in(before, after)
    told = [
        before.name != after.name and _("Renamed from “%s”.") % before.name,
        added and _("Added: %s.") % added,
        removed and _("Removed: %s.") % removed,
        after.is_closed and not before.is_closed and _("Closed."),
        (before.hours != after.hours or before.is_closed > after.is_closed) and hours[after.hours],
    ]
    return [each for each in told if isinstance(each, str) and each]
