"""A host's control of their game's own webhook."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import Game
from games.selectors.notices import webhook
from games.services.locking import Declined, locked_for
from games.services.notices import chat
from mafia_site.webhooks import hooks
from mafia_site.webhooks.addresses import Address


@contextmanager
def _hosting(viewer: Viewer, *, to_send: bool = True) -> Iterator[Game]:
    with locked_for(viewer) as locked:
        if not (locked.viewer.hosts or locked.viewer.moderates):
            raise Declined(_("You no longer host this game."))
        if to_send and (why := webhook.why_closed(locked.game)):
            raise Declined(why)
        yield locked.game


def put(viewer: Viewer, address: Address) -> None:
    """Add or replace the webhook, and send it a test."""
    with _hosting(viewer) as game:
        chat.queue(game, [hooks.put(game.slug, address)], "test")


def test(viewer: Viewer) -> None:
    with _hosting(viewer) as game:
        found = hooks.of(game.slug)
        if found is None or not found.address:
            raise Declined(_("This game has no working webhook. Add one first."))
        chat.queue(game, [found], "test")


def remove(viewer: Viewer) -> None:
    with _hosting(viewer, to_send=False) as game:
        hooks.remove(game.slug)
