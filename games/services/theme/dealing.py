"""Assign places in the cast to players, and give every seat its place at the deal."""

import random
from collections import Counter
from collections.abc import Mapping

from django.utils.translation import gettext as _

from games import engine
from games.access import Viewer
from games.models import LogLine, Seat, Signup
from games.selectors.hosting import casts
from games.selectors.theme import places
from games.services.locking import Declined, LockedGame, locked_for
from games.services.moderating import log


def assign(viewer: Viewer, wanted: Mapping[str, str]) -> None:
    """`wanted` gives players' names a place each, or "" to leave them to the dice."""
    with locked_for(viewer) as locked:
        log.require_moderator(locked)
        game = locked.game
        if game.status != game.Status.SIGNUP:
            raise Declined(_("Sign-ups are over, so seats can no longer be assigned."))
        signups = list(game.signups.filter(waiting=False).select_related("user"))
        for signup in signups:
            signup.place = wanted.get(str(signup), signup.place)
        taken = Counter(signup.place for signup in signups if signup.place)
        fixed = places.assignable(casts.cast(game, game.size)).values()
        if not all(places.casting_at(place, fixed) for place in taken):
            raise Declined(_("The cast has changed, and no longer has one of these roles."))
        if rivals := [str(signup) for signup in signups if taken[signup.place] > 1]:
            text = _("Each place in the cast takes one player. These share one: %s.")
            raise Declined(text % ", ".join(rivals))
        Signup.objects.bulk_update(signups, ["place"])
        log.write(locked, LogLine.Kind.PEOPLE, _("Changed which seats are assigned."))


def deal(locked: LockedGame) -> engine.Step:
    """Deal the seats that are not assigned, and note each seat's place."""
    game = locked.game
    seats = list(game.roster.values())
    free = Counter(places.assignable(casts.cast(game, len(seats))).values())
    for seat in seats:
        casting = places.casting_at(seat.place, free)
        seat.is_assigned = casting is not None and free[casting] > 0
        if casting and seat.is_assigned:
            free[casting] -= 1
        elif casting:
            text = _("The cast has too few of the role assigned to %s, so the dice dealt theirs.")
            log.write(locked, LogLine.Kind.PEOPLE, text % seat.name)
        elif seat.place:
            text = _("The role assigned to %s is not in the cast, so the dice dealt theirs.")
            log.write(locked, LogLine.Kind.PEOPLE, text % seat.name)
    step = casts.deal(game)

    taken = {seat.place for seat in seats if seat.is_assigned}
    dealt, written = casts.dealt(game), set(game.characters.values_list("place", flat=True))
    left = {
        each: sorted(
            (place for place in places.copies(each) if place not in taken),
            key=lambda place: place not in written,
        )
        for each in set(dealt.values())
    }
    # In seat order, one Vanilla's character would tell how many Vanillas sit before them.
    random.Random(f"{game.secret}/places").shuffle(seats)
    for seat in seats:
        if not seat.is_assigned:
            seat.place = left[dealt[seat.key]].pop(0)
    Seat.objects.bulk_update(seats, ["place", "is_assigned"])
    return step
