"""What becomes of ratings when a game ends, or a member exports their data or leaves."""

from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.ratings.selectors import boards
from games.ratings.services import listing, progress
from games.signals import game_ended
from mafia_site import outbox
from mafia_site.accounts import signals
from mafia_site.accounts.models import User


@receiver(game_ended)
def rate(game: Game, **_more: Any) -> None:
    if "records" in game.options and game.visibility == Game.Visibility.PUBLIC:
        outbox.queue(progress.JOB, {})


@receiver(signals.member_leaving)
def let_go(user: User, **_more: Any) -> None:
    listing.let_go(user)


@receiver(signals.member_exporting)
def export(user: User, **_more: Any) -> dict[str, object]:
    found = boards.own_data(user)
    return {"ratings.json": found} if any(found.values()) else {}
