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
    signups = game.signups.filter(waiting=False).select_related("user")
    offered = places.assignable(casts.cast(game, game.size))
    for each in signups:  # An assignment outlasts a cut in the number of seats.
        if casting := places.casting_at(each.place, offered.values()):
            offered[each.place] = casting
    labels = book.labels(viewer, book.castings(game) | offered)
    named = dict(game.characters.exclude(name="").values_list("place", "name"))
    return Plan(
        {str(each): each.place for each in signups},
        {place: " · ".join(filter(None, [labels[place], named.get(place)])) for place in offered},
    )
