"""What becomes of ratings when something happens to an account."""

from typing import Any

from django.dispatch import receiver

from games.ratings.selectors import boards
from games.ratings.services import listing
from mafia_site.accounts import signals
from mafia_site.accounts.models import User


@receiver([signals.member_banned, signals.member_unbanned])
def relist(user: User, **_more: Any) -> None:
    listing.follow_standing(user)


@receiver(signals.member_leaving)
def let_go(user: User, **_more: Any) -> None:
    listing.let_go(user)


@receiver(signals.member_exporting)
def export(user: User, **_more: Any) -> dict[str, object]:
    found = boards.own_data(user)
    return {"ratings.json": found} if any(found.values()) else {}
