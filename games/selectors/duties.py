"""What a player still owes the phase. Never shown to anyone else."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import remembered
from games.access import Viewer
from games.models import Phase
from games.selectors import composing


@dataclass(frozen=True)
class Duty:
    text: str
    tab: str  # where it is done


@remembered.for_one_until_talk
def owed(viewer: Viewer) -> list[Duty]:
    if viewer.seat is None or viewer.game.is_over or viewer.phase.status != Phase.Status.OPEN:
        return []
    own, found = viewer.perspective.own, []
    assert own is not None
    if not viewer.phase.orders_locked:
        busy = {row.actor for row in viewer.perspective.sheet if row.standing}
        if not busy and viewer.offers:
            found.append(Duty(_("Act"), "role"))
        if own.ballots and own.ballot is None and own.vote_weight:
            found.append(Duty(_("Vote"), "votes"))
    if (
        "must-post" in viewer.game.options
        and viewer.phase.kind == "day"
        and not own.cannot_post
        and not composing.posts_made(viewer, most=1)
        and not viewer.seat.absences.filter(day=viewer.phase.number).exists()
    ):
        found.append(Duty(_("Post"), "thread"))
    return found
