"""Cast, change or withdraw a player's votes for a game's awards."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import AwardVote
from games.selectors.afterwards import awards
from games.services.locking import Declined, locked_for


def cast(viewer: Viewer, choices: Mapping[str, str]) -> None:
    """`choices` gives a seat's key for each award, or nothing for no vote.

    It touches no audience, so that nobody's page shows when someone has voted.
    """
    with locked_for(viewer) as locked:
        game = locked.game
        if not awards.are_held(game) or locked.now >= awards.closes_at(game):
            raise Declined(_("Voting for this game's awards has closed."))
        if locked.viewer.seat is None:
            raise Declined(_("Only those who held a seat at the end can vote."))
        voter = locked.seat.tenures.get(user=locked.user, until=None)
        AwardVote.objects.filter(voter=voter, award__in=choices).delete()
        for award, key in choices.items():
            if key:
                seat = game.roster.get(key)
                if seat is None or seat not in awards.nominees(locked.viewer, award):
                    raise Declined(_("Choose one of the players who are listed."))
                AwardVote.objects.create(voter=voter, award=award, seat=seat)
