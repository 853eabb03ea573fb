"""The page on which a moderator assigns seats."""

from dataclasses import dataclass

from games.access import Viewer
from games.selectors.hosting import casts
from games.selectors.theme import book, places


@dataclass(frozen=True)
class Plan:
    players: dict[str, str]  # each name's place, or "" to leave it to the dice
    places: dict[str, str]  # labels


def plan(viewer: Viewer) -> Plan:
    assert viewer.moderates
    game = viewer.game
    labels, names = book.labels(viewer, book.castings(game)), game.characters.exclude(name="")
    named = dict(names.values_list("place", "name"))
    signups = game.signups.filter(waiting=False).select_related("user")
    return Plan(
        {str(each): each.place for each in signups},
        {
            place: " · ".join(filter(None, [labels[place], named.get(place)]))
            for place in places.assignable(casts.cast(game, game.size))
        },
    )
