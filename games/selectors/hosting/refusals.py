"""Whom a game's host has refused, and whom they could."""

from dataclasses import dataclass

from games.access import Viewer
from games.models import Game
from games.selectors.hosting import company
from mafia_site.accounts.models import User


@dataclass(frozen=True)
class Refused:
    name: str
    reason: str


def may_refuse(viewer: Viewer) -> bool:
    """Once the game has begun its list is the moderators', and a host who plays cannot see it."""
    if viewer.game.status == Game.Status.SIGNUP:
        return viewer.hosts or viewer.moderates
    return viewer.game.status == Game.Status.RUNNING and viewer.moderates


def refusable(viewer: Viewer) -> list[User]:
    """Those on the game's list whom the viewer can see there."""
    assert viewer.user is not None
    seen = company.of(viewer.game).seen_by(viewer.user.pk) - {viewer.game.host_id}
    listed = viewer.game.signups.filter(user__in=seen).select_related("user")
    return [each.user for each in listed if each.user]


def refused(viewer: Viewer) -> list[Refused]:
    assert may_refuse(viewer)
    rows = viewer.game.refused.order_by("at", "pk").values_list("user__username", "reason")
    return [Refused(*row) for row in rows]
