"""The channels that a game's moderators have opened, and the people whom they have let in."""

from dataclasses import dataclass
from typing import Any

from games.access import Viewer
from games.models import Seat, Watcher, side_channels
from games.models.side_channels import ROOM


@dataclass(frozen=True)
class Room:
    number: int
    name: str
    url: str
    members: list[str]
    hours: str
    is_closed: bool


def listed(viewer: Viewer) -> list[Room]:
    assert viewer.moderates
    urls, names = {each.key: each.url for each in viewer.channels}, viewer.game.names
    return [
        Room(n, room.name, urls[room.key], [names[s] for s in room.seats], *room[3:])
        for n, room in enumerate(side_channels.of(viewer.game, ROOM), start=1)
    ]


def settings(viewer: Viewer, number: int) -> dict[str, Any]:
    """Empty if there is no such room."""
    assert viewer.moderates
    rooms = dict(enumerate(side_channels.of(viewer.game, ROOM), start=1))
    return rooms[number]._asdict() if number in rooms else {}


def informed(viewer: Viewer) -> list[str]:
    assert viewer.moderates
    watching = viewer.game.watchers.filter(part=Watcher.Part.INFORMED, until=None)
    return list(watching.values_list("user__username", flat=True))


def pair(viewer: Viewer, seat: Seat) -> list[str]:
    """The two who share a seat, or nobody."""
    assert viewer.moderates
    held = seat.tenures.filter(until=None).order_by("is_second")
    return list(held.values_list("user__username", flat=True)) if seat.is_shared else []
