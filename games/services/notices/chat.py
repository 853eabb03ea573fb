"""Tell the site's webhook and a game's own that something public has happened.

Only a pointer is queued under the game's lock. `selectors.notices.chat` words it as it goes.
"""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from games.models import Game, Post
from games.selectors.notices import chat
from games.services.isolation import contained
from games.services.locking import LockedGame
from mafia_site.notifications import announcing
from mafia_site.notifications.models import Occasion
from mafia_site.webhooks import hooks
from mafia_site.webhooks.notes import Note

BETWEEN_CALLS_FOR_A_REPLACEMENT = timedelta(hours=1)


def write(slug: str, about: Mapping[str, Any]) -> Note | None:
    """Drop a message that cannot be worded, since other games' wait behind it."""
    with contained(about["game"], "was not told to a webhook"):
        return chat.write(slug, about)
    return None


def queue(game: Game, to: list[hooks.Listener], what: str, **about: object) -> None:
    hooks.queue(to, game.slug, chat.WRITER, {"game": game.pk, "what": what, **about})


def _listeners(game: Game) -> list[hooks.Listener]:
    return hooks.listeners(game.slug) if chat.is_told(game) else []


def tell(locked: LockedGame, what: str, **about: object) -> None:
    queue(locked.game, _listeners(locked.game), what, **about)


def signups_open(locked: LockedGame) -> None:
    """Safe to call at any change: a game is announced once, when it is first public."""
    game = locked.game
    if (to := _listeners(game)) and announcing.claim(f"{game.slug}/chat/signups"):
        queue(game, to, "signups")


def replacement_wanted(locked: LockedGame) -> None:
    """Say that a seat needs a player, without saying which."""
    game, key = locked.game, f"{locked.game.slug}/chat/replacement"
    lately = Occasion.objects.filter(key=key, at__gt=locked.now - BETWEEN_CALLS_FOR_A_REPLACEMENT)
    if (to := _listeners(game)) and not lately.exists():
        Occasion.objects.update_or_create(key=key, defaults={"at": locked.now})
        queue(game, to, "replacement")


def of_a_report(locked: LockedGame, post: Post) -> None:
    tell(locked, "report", post=post.number)


def of_an_undo(locked: LockedGame) -> None:
    tell(locked, "undo", phase=locked.phase.serial)


def of_the_result(locked: LockedGame) -> None:
    tell(locked, "result")
    if locked.game.pace == Game.Pace.SETUP:
        hooks.forget_later(locked.game.slug)
