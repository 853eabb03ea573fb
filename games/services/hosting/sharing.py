"""What becomes of those who share a sign-up, when its owner leaves and when the game starts."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from games.models import Game, Seat, Signup, Tenure
from games.selectors.hosting.profiles import Frozen
from games.services.customs import pairs
from games.services.hosting import avoiding
from games.services.locking import LockedGame
from games.services.notices import notifying
from mafia_site.names import name_key


def turn_away(locked: LockedGame, requests: Iterable[Signup], why: str) -> None:
    """Take these partners off the list. `why` may name `%(owner)s` and `%(game)s`."""
    for request in requests:
        assert request.user is not None
        names = {"owner": request.shares, "game": locked.game.title}
        notifying.to_member(locked, request.user, why % names)
        request.delete()


def before_leaving(locked: LockedGame, leaver: Signup) -> None:
    """Of two who have agreed to share a seat, the one who stays keeps it."""
    owner = leaver.shares if leaver.is_agreed else None
    partner = leaver.partners.filter(is_agreed=True).first()
    if partner:
        partner.shares, partner.shared_name = None, ""
        partner.is_agreed = partner.waiting = False
        partner.place = leaver.place
        partner.save()
        if partner.user:
            avoiding.tell_of(locked, partner.user)
    if (other := owner or partner) and other.user:
        text = _("%(name)s has left %(game)s, so the seat is now yours alone.")
        notifying.to_member(locked, other.user, text % {"name": leaver, "game": locked.game.title})
    why = _("%(owner)s has left %(game)s, so there is no seat to share.")
    turn_away(locked, leaver.partners.all(), why)


def follow_the_terms(locked: LockedGame) -> None:
    if not locked.game.allows_pairs:
        why = _("Seats in %(game)s can no longer be shared, so you are off its list.")
        turn_away(locked, locked.game.signups.exclude(shares=None), why)


def under_shared_names(game: Game, signups: Sequence[Signup], frozen: list[Frozen]) -> list[Frozen]:
    """The seats' profiles, with each pair's name unless a later entrant has it."""
    if not game.allows_pairs or game.anonymous:
        return frozen
    agreed = game.signups.filter(is_agreed=True).exclude(shared_name="")
    wanted, named = dict(agreed.values_list("shares", "shared_name")), list(frozen)
    for place, signup in enumerate(signups):
        name = wanted.get(signup.pk)
        if name and all(name_key(each["name"]) != name_key(name) for each in named):
            named[place] = {**frozen[place], "name": name}
    return named


def seat_partners(locked: LockedGame) -> None:
    """Seat each agreed partner beside their seat's owner. Requests with no answer lapse."""
    game = locked.game
    if not game.allows_pairs:
        return
    for partner in game.signups.filter(is_agreed=True).select_related("shares"):
        assert partner.shares is not None
        seat = Seat.objects.get(game=game, tenures__user=partner.shares.user_id)
        seat.is_shared = True
        seat.save(update_fields=["is_shared"])
        Tenure.objects.create(seat=seat, user_id=partner.user_id, is_second=True, since=locked.now)
        pairs.open_channel(locked, seat)
    why = _("%(game)s began before %(owner)s had agreed to share a seat with you.")
    turn_away(locked, game.signups.filter(is_agreed=False).exclude(shares=None), why)
    vars(game).pop("roster", None)
