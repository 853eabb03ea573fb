"""What an administrator does with the queue."""

from django.utils.translation import gettext as _

from games.access import Viewer
from games.selectors.filling import coming
from games.services.filling import openings
from games.services.hosting import starting
from games.services.locking import Declined, LockedGame, lock, locked_for
from mafia_site.accounts.models import SitePolicy


def set_policy(*, approves_games: bool, signups_cap: int | None) -> None:
    rules = {"approves_games": approves_games, "signups_cap": signups_cap}
    SitePolicy.objects.update_or_create(pk=1, defaults=rules)
    openings.open_due()


def _require_queued(locked: LockedGame) -> None:
    if not locked.game.is_queued:
        raise Declined(_("That game is no longer in the queue."))


def approve(viewer: Viewer) -> None:
    with openings.holding_the_queue(), locked_for(viewer) as locked:
        _require_queued(locked)
        if locked.game.awaits_approval:
            locked.game.awaits_approval = False
            openings.tell(locked, _("%s is approved, and waits for a place.") % locked.game.title)
    openings.open_due()


def decline(viewer: Viewer, reason: str) -> None:
    with locked_for(viewer) as locked:
        _require_queued(locked)
        why = f"{_('An administrator declined it:')} {reason}"
        starting.call_off(locked, why, quietly=True)
        openings.tell(locked, f"{_('%s was called off.') % locked.game.title} {why}")


def move_up(viewer: Viewer) -> None:
    """Swap an approved game with the one ahead of it."""
    with openings.holding_the_queue():
        order = list(coming.approved().values_list("pk", flat=True))
        if viewer.game.pk not in order:
            raise Declined(_("That game is not waiting for a place."))
        if (place := order.index(viewer.game.pk)) == 0:
            raise Declined(_("That game is first in the queue already."))
        # In the order of their ids, as everything that locks several games does.
        older, newer = sorted(order[place - 1 : place + 1])
        with lock(older) as one, lock(newer) as other:
            rising, falling = (one, other) if older == viewer.game.pk else (other, one)
            if not (rising.game.is_queued and falling.game.is_queued):
                raise Declined(_("The queue has just changed. Look at it again."))
            one.game.queue_rank, other.game.queue_rank = other.game.queue_rank, one.game.queue_rank
            for locked, now in ((rising, place), (falling, place + 1)):
                text = _("%(game)s is now number %(place)d in the queue.")
                openings.tell(locked, text % {"game": locked.game, "place": now}, mails=False)
