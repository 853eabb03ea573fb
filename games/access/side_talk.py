"""The side channels that a viewer can read, and whether they may post in each."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _

from games import engine
from games.access import spectating
from games.models import MODS, WATCH, Game, side_channels
from games.models.side_channels import INFORMED_TALK, PAIR, ROOM, SPECTATORS, WHISPER, SideChannel

if TYPE_CHECKING:
    from games.access.viewers import Viewer


class Seen(NamedTuple):
    key: str
    name: str
    members: tuple[str, ...]
    why_closed: str


def audiences(game: Game, key: str) -> tuple[str, ...]:
    """Who can see a change in a running game's side channel."""
    crowd = {SPECTATORS: (WATCH,), INFORMED_TALK: (MODS,)}.get(key, ())
    return (*crowd, *side_channels.seats_in(game, key))


def seen_by(viewer: "Viewer") -> Iterator[Seen]:
    game = viewer.game
    for each in side_channels.of(game):
        if each.kind != SPECTATORS and (viewer.sees_all or _is_in(viewer, each)):
            yield Seen(each.key, _name(viewer, each), each.seats, _why_closed(viewer, each))
    if viewer.sees_all or viewer.spectates:
        shut = "" if spectating.is_open(game) else _("The moderators have closed this channel.")
        yield Seen(SPECTATORS, _("Spectators"), (), shut)
    if viewer.sees_all:
        yield Seen(INFORMED_TALK, _("Informed spectators"), (), "")


def _is_in(viewer: "Viewer", channel: SideChannel) -> bool:
    if viewer.seat is None or viewer.seat.key not in channel.seats:
        return False
    game = viewer.game
    has_left = engine.GRAVEYARD in game.options and viewer.seat.key not in game.state.living
    return channel.kind == PAIR or not has_left  # M24


def _name(viewer: "Viewer", channel: SideChannel) -> str:
    if channel.kind == ROOM:
        return channel.name
    names = viewer.game.names
    if channel.kind == WHISPER:
        others = [names[key] for key in channel.seats if key != viewer.audience]
        return _("Whispers: %s") % ", ".join(others)
    seat = channel.shared_seat
    name = _("Our seat") if seat == viewer.audience else _("Shared seat: %s") % names[seat]
    return _("%s (earlier)") % name if channel.is_closed else name


def _why_closed(viewer: "Viewer", channel: SideChannel) -> str:
    if channel.is_closed:
        return _("This channel has been closed. You can still read it.")
    if viewer.seat is None or viewer.game.is_over or channel.kind == PAIR:
        return ""
    seat = viewer.game.state.seats[viewer.seat.key]
    if not seat.alive or seat.is_forbidden("channels"):
        return _("You can read this channel, but not write in it.")
    if channel.kind == WHISPER:
        [other] = (key for key in channel.seats if key != seat.id)
        return why_no_whisper(viewer, other)
    if channel.hours in ("always", viewer.phase.kind) or viewer.phase.is_pregame:
        return ""
    if viewer.phase.kind == "day":
        return _("This channel is closed by day. You can still read it.")
    return _("This channel is closed by night. You can still read it.")


def why_no_whisper(viewer: "Viewer", to: str = "") -> str:
    game, own = viewer.game, viewer.perspective.own
    if not game.allows_whispers:
        return _("This game does not allow whispers.")
    if own is None or not own.alive or game.is_over:
        return _("Only living players can whisper.")
    if viewer.phase.kind != "day" or viewer.phase.is_pregame:
        return _("You can whisper only by day.")
    if own.cannot_post or game.state.seats[own.seat].is_forbidden("channels"):
        return _("You are silenced, so you cannot whisper.")
    if to and to not in game.state.living:
        return _("%s is dead, and hears no whispers.") % game.names[to]
    return ""
