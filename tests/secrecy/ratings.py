"""Rated members play on: under aliases, and then in a private game.

The twin differs in who holds which alias and role, in who has come in as a replacement, in who won
the private game, and in whether a member who hides their rating is rated high or low.
"""

from games.ratings.models import Rating
from games.ratings.services import listing, seasons
from games.services.hosting import signups
from tests.ratings.playing import MAFIA, TOWN, begin, play
from tests.secrecy.worlds import ADDRESS, NAMES


def cast(names, mafia):
    return {name: MAFIA if name == mafia else TOWN for name in names}


def rated(w):
    seasons.start("Spring")
    first = play(w.clock, "town", cast=cast(NAMES[:8], "Bo"), slug="first", invitation="first")
    listing.set_hidden(first.hal.user, True)
    Rating.objects.filter(user=first.hal.user).update(mu=1900 if w.varies() else 1100)

    others = NAMES[4:0:-1] if w.varies() else NAMES[1:5]
    dealt = cast(["Ada", *others], "Di" if w.varies() else "Cy")
    table = begin(w.clock, dealt, anonymous=True, **ADDRESS)
    w.gather(table, {"player": table.ada})
    leaver, newcomer = table.players[others[1]], "Gus" if w.varies() else "Flo"
    signups.join(table.member(newcomer).viewer)
    table.mod.submits(f"dashboard/seats/{leaver.key}/replace/", reason="Away", newcomer=newcomer)
    assert leaver.viewer.seat is None
    yield "running"

    # Those whose profiles are compared take no part, since a record shows a private game's result.
    private = {"visibility": "private", "slug": "private", "invitation": "private"}
    play(w.clock, "town" if w.varies() else "mafia", cast=cast(NAMES[2:7], "Cy"), **private)
    yield "a private game has ended"
