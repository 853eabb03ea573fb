"""Reactions to posts: the set, who may give one, and whose they are to a viewer."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from django.utils.translation import gettext as _

from games.access import Channel, Viewer
from games.models.side_channels import WHISPER
from games.selectors.play.people import Face
from games.selectors.thread import composing

# None of them claims certainty, as 💯 would (M25).
Emoji = Literal["👍", "👎", "❤️", "😂", "🤔", "👀"]
EMOJI: tuple[str, ...] = get_args(Emoji)
NAMED_IN_A_TIP = 12

# `Post.reactions`: for each emoji, who gave it and whether they were nameless, earliest first.
# A reactor is a seat's key or, for someone without a seat, `MEMBER` and their account's id.
Standing = dict[str, list[tuple[str, bool]]]
MEMBER = "member:"


class Tally(NamedTuple):
    emoji: str
    faces: tuple[Face, ...]  # earliest first

    @property
    def tip(self) -> str:
        names = ", ".join(face.name for face in self.faces[:NAMED_IN_A_TIP])
        return names + "…" * (len(self.faces) > NAMED_IN_A_TIP)


def spelt(emoji: object) -> object:
    """Some keyboards send the heart without its variation selector, or a thumb with one."""
    if isinstance(emoji, str):
        bare = emoji.removesuffix("\ufe0f")
        return next((each for each in EMOJI if each.removesuffix("\ufe0f") == bare), emoji)
    return emoji


def reactor(viewer: Viewer) -> str:
    """Whose a reaction by this viewer is. Empty for a visitor."""
    if viewer.seat:
        return viewer.seat.key
    return f"{MEMBER}{viewer.user.pk}" if viewer.user else ""


def standing(stored: Standing | str | None) -> Standing:
    """Plain SQL gives the column as text."""
    found: Standing | None = json.loads(stored) if isinstance(stored, str) else stored
    return found or {}


def accounts(posts: Iterable[Standing]) -> set[int]:
    reactors = {who for post in posts for given in post.values() for who, _nameless in given}
    return {int(who.removeprefix(MEMBER)) for who in reactors if who.startswith(MEMBER)}


def tallies(post: Standing, faces: Mapping[str, Face], mask: Face | None) -> tuple[Tally, ...]:
    """`mask` stands in for the nameless. A deleted account has no face, and is left out."""
    found = []
    for emoji in EMOJI:
        if given := post.get(emoji):
            seen = [mask if nameless and mask else faces[w] for w, nameless in given if w in faces]
            found += [Tally(emoji, tuple(seen))] if seen else []
    return tuple(found)


def by_reactor(post: Standing) -> dict[str, str]:
    """Each reactor's emoji, run together."""
    found: dict[str, str] = {}
    for emoji, given in post.items():
        for who, _nameless in given:
            found[who] = found.get(who, "") + emoji
    return found


def why_none(viewer: Viewer, channel: Channel) -> str:
    """Why this channel has no reactions at all; empty if it has."""
    if viewer.game.bans_reactions:
        return _("The host has turned reactions off in this game.")
    return _("A whisper takes no reactions.") if channel.kind == WHISPER else ""


def why_not(viewer: Viewer, channel: Channel, now: datetime) -> str:
    """Why the viewer can neither react here just now nor take a reaction back (M15, M20)."""
    if why := why_none(viewer, channel) or composing.why_closed(viewer, channel, now):
        return why
    if composing.is_play(viewer, channel) and composing.posts_left(viewer) == 0:
        return _("You have used all your posts for this phase, so you cannot react either.")
    return ""
