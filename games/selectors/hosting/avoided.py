"""A member's avoid list, which is shown to that member alone."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from games.models import Avoidance, Game
from games.narration.mechanics.grammar import all_of
from games.selectors.hosting import company
from mafia_site.accounts.models import User


@dataclass(frozen=True)
class Avoided:
    member: int
    name: str
    avatar_url: str
    since: datetime


def by(user: User) -> list[Avoided]:
    rows = Avoidance.objects.filter(user=user).select_related("avoided")
    return [
        Avoided(row.avoided_id, row.avoided.username, row.avoided.avatar_url, row.at)
        for row in rows.order_by("avoided__name_key")
    ]


def in_game(game: Game, user: User) -> list[Avoided]:
    """Those on the list whom the member can already see in this game, and no others."""
    listed = by(user)
    seen = company.of(game).seen_by(user.pk) if listed else set()
    return [each for each in listed if each.member in seen]


def warning(found: list[Avoided]) -> str:
    text = _("This game has someone from your avoid list: %s.")
    return text % all_of(each.name for each in found) if found else ""


def export(user: User) -> list[dict[str, object]]:
    return [{"member": each.name, "since": each.since} for each in by(user)]
