"""A game's own webhook, as its host sees it: never the address."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import Game
from games.selectors.notices import chat
from mafia_site.webhooks import discord, hooks


@dataclass(frozen=True)
class Standing:
    number: str
    is_retired: bool
    waiting: int
    sent_at: datetime | None
    failed_at: datetime | None
    failure: str

    @property
    def is_failing(self) -> bool:
        return bool(self.failed_at and not (self.sent_at and self.sent_at > self.failed_at))


def why_closed(game: Game) -> str:
    """Why the game can take no webhook, if it cannot."""
    if not chat.is_told(game):
        return _("Only a public game can have a webhook. Nothing about this one is sent anywhere.")
    return "" if game.status in Game.LIVE else _("This game is over.")


def standing(viewer: Viewer) -> Standing | None:
    if (found := hooks.of(viewer.game.slug)) is None:
        return None
    return Standing(
        found.number,
        not found.address,
        found.messages.count(),
        found.sent_at,
        found.failed_at,
        found.failure and _in_words(found.failure),
    )


def _in_words(failure: str) -> str:
    known = {
        discord.SILENT: _("Discord did not answer in time."),
        discord.UNREACHABLE: _("Discord could not be reached."),
        "400": _("Discord refused the message (400). A forum channel needs a thread_id."),
        "401": _("Discord does not accept the address’s token (401)."),
        "404": _("Discord has no such webhook or thread (404). It may have been deleted."),
        "429": _("Discord asked the site to slow down (429)."),
    }
    return known.get(failure) or _("Discord did not take the message (%s).") % failure
