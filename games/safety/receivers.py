"""What becomes of complaints when a game ends, or a member exports their data or leaves."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.safety.models import Complaint
from games.safety.selectors import own_data
from games.safety.services import settling
from games.signals import game_ended
from mafia_site import outbox
from mafia_site.accounts import signals
from mafia_site.accounts.models import User


@receiver(game_ended)
def unseal(game: Game, **_more: Any) -> None:
    if Complaint.objects.filter(game=game).exists():
        outbox.queue(settling.JOB, {"game": game.pk})  # A ban locks other games.


@receiver(signals.member_exporting)
def export(user: User, **_more: Any) -> Iterator[tuple[str, object]]:
    return own_data.files(user)


@receiver(signals.member_leaving)
def forget(user: User, **_more: Any) -> None:
    settling.forget(user)
