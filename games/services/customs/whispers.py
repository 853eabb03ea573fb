"""Whispers: private words between two players, which the table sees happen (C24)."""

from django.utils.translation import gettext as _

from games.access import Channel, Viewer, side_talk
from games.models import Post, side_channels
from games.models.side_channels import WHISPER, SideChannel
from games.services import limits
from games.services.locking import Declined, LockedGame
from games.services.thread import new_posts


def key_between(one: str, other: str) -> str:
    return ":".join([WHISPER, *sorted([one, other], key=int)])


def open_channel(locked: LockedGame, to: str) -> Channel:
    """The channel between the viewer and another seat. Their first whisper opens it."""
    game, seat = locked.game, locked.seat
    if why_not := side_talk.why_no_whisper(locked.viewer, to):
        raise Declined(why_not)
    key = key_between(seat.key, to)
    if not side_channels.seats_in(game, key):
        limits.WHISPERING_PAIRS.require_below(len(side_channels.of(game, WHISPER)))
        side_channels.put(game, SideChannel(key, tuple(key.split(":")[1:])))
    locked.viewer = Viewer(game, locked.user, seat)
    return next(each for each in locked.viewer.channels if each.key == key)


def announce(locked: LockedGame, channel: Channel) -> None:
    """Tell the table of a whisper that is about to be stored."""
    seat = locked.seat
    sent = Post.objects.filter(phase=locked.phase, seat=seat, channel__startswith=WHISPER)
    limits.WHISPERS_A_DAY.require_room(sent)
    [to] = (key for key in channel.members if key != seat.key)
    names = {"one": seat.name, "other": locked.game.names[to]}
    new_posts.notice(locked, _("%(one)s whispers to %(other)s.") % names)
