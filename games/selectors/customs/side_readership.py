"""Who reads a side channel, and why a viewer who could otherwise post there may not just now."""

from django.utils.translation import gettext as _

from games.access import Channel, Viewer, spectating
from games.models.side_channels import INFORMED_TALK, PAIR, SPECTATORS, WHISPER
from games.selectors.play import replacements


def readership(viewer: Viewer, channel: Channel, others: str) -> str:
    """Empty for a room, which reads as any other private channel."""
    if channel.kind == SPECTATORS and spectating.spoils(viewer.game):
        return _("Spectators, moderators and any dead who enter read this. It opens at the end.")
    if channel.kind == SPECTATORS:
        return _("Any member who is not playing can read this. The players can at the end.")
    if channel.kind == INFORMED_TALK:
        return _("Only informed spectators and the moderators can read this until the game ends.")
    if channel.kind == PAIR and viewer.seat:
        return _("Only the two of you and the moderators can read this until the game ends.")
    if channel.kind == WHISPER and viewer.seat:
        text = _(
            "Everyone sees that you whisper. Until the end, only %s and the moderators read it."
        )
        return text % others
    return ""


def why_closed(viewer: Viewer, channel: Channel, *, is_late: bool) -> str:
    if channel.kind == WHISPER and viewer.seat and is_late:
        return _("Whispers stop while the thread is locked.")
    game, user = viewer.game, viewer.user
    is_outsider = channel.kind == SPECTATORS and not (viewer.seat or viewer.moderates)
    may_be_seated = is_outsider and not spectating.spoils(game)
    if may_be_seated and user and replacements.why_not(game, user, refusals=False):
        return _("You know secrets of this game, and a reader here may yet take a seat.")
    return ""
