"""What a player has yet to do in this phase. Shown only to that player."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import engine
from games.access import Viewer
from games.live import game_cache
from games.models import Phase
from games.selectors.customs import confirmations
from games.selectors.thread import composing


@dataclass(frozen=True)
class Duty:
    text: str
    tab: str  # the game page's tab for doing it


@game_cache.for_one_until_talk
def owed(viewer: Viewer) -> list[Duty]:
    if viewer.seat is None or viewer.game.is_over or viewer.phase.status != Phase.Status.OPEN:
        return []
    own, found = viewer.perspective.own, []
    assert own is not None
    if confirmations.is_owed(viewer):
        found.append(Duty(_("Confirm"), "role"))
    if viewer.phase.is_pregame:
        return found
    if not viewer.phase.orders_locked:
        if order := _order(viewer, own):
            found.append(Duty(order, "role"))
        if own.ballots and own.ballot is None and own.vote_weight:
            found.append(Duty(_("Vote"), "votes"))
        if own.vote_weight and _owes_a_choice(viewer, own):
            found.append(Duty(_("Elect"), "votes"))
    if (
        (fewest := viewer.game.fewest_posts)
        and viewer.phase.kind == "day"
        and own.alive
        and not own.cannot_post
        and (short := fewest - composing.posts_made(viewer, most=fewest))
        and not viewer.seat.absences.filter(day=viewer.phase.number).exists()
    ):
        found.append(Duty(_("Post") if short == 1 else _("Post %d\xa0more") % short, "thread"))
    return found


def _owes_a_choice(viewer: Viewer, own: engine.Own) -> bool:
    polls = {p.ability for p in viewer.perspective.open_polls if own.seat in p.count.not_voting}
    return any(offer.actor == own.seat and offer.ability in polls for offer in viewer.offers)


def _is_routine(viewer: Viewer, key: str) -> bool:
    """Whether an ability is meant for every phase, and not kept for the right moment."""
    ability = viewer.game.setup.abilities[key]
    if ability.instant or any(poll.ability == key for poll in viewer.perspective.open_polls):
        return False
    return ability.phase == "night" or not (ability.kills or ability.uses)


def _order(viewer: Viewer, own: engine.Own) -> str:
    """The label for an order that is still owed, or "".

    A teammate's order does not excuse the viewer's own, nor a team ability that still has uses
    left.
    """
    seen, offers = viewer.perspective, [o for o in viewer.offers if _is_routine(viewer, o.ability)]
    shared = {key for each in seen.allowances for key in each.abilities}
    shared.update(viewer.game.setup.teams[own.casting.team].abilities)
    standing = [each.order for row in seen.sheet for each in row.standing]
    standing = [order for order in standing if _is_routine(viewer, order.ability)]
    busy = {order.actor for order in standing if order.ability not in shared}
    on_team_work = {order.actor for order in standing if order.ability in shared}

    if offers and not standing:
        return _("Act")
    for offer in offers:
        is_theirs = offer.actor == own.seat or offer.commanded  # nobody else would give it
        if is_theirs and not (offer.replaces or offer.actor in busy or offer.ability in shared):
            return _("Act")
    for offer in offers:
        # Replacing one team order with another does no extra work, so it is not owed.
        if offer.ability in shared and not (offer.replaces and offer.actor in on_team_work):
            return _("Team order")
    return _("Act") if own.left_to_dice else ""
