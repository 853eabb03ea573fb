"""The pregame: after the deal, players confirm their roles before the first phase's clock runs."""

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import ALL, Phase, QueueItem, Seat
from games.selectors.clock import game_time
from games.selectors.customs import confirmations
from games.services import record
from games.services.locking import LockedGame, locked_for
from games.services.moderating import queue
from games.services.notices import notifying
from games.services.thread import new_posts


def begin(locked: LockedGame) -> None:
    """Hold the first phase, which has just opened, if the game has a pregame."""
    game, phase = locked.game, locked.phase
    people = [seat for seat in game.roster.values() if not seat.is_bot]
    if not (game.pregame_length and people):
        return
    for seat in people:
        seat.must_confirm = True
    Seat.objects.bulk_update(people, ["must_confirm"])
    phase.stage = Phase.Stage.PREGAME
    phase.deadline = phase.due_at = game_time.schedule(game).after(locked.now, game.pregame_length)
    phase.save()
    text = _(
        "Confirm your role. Teams may talk meanwhile. %(phase)s begins when %(needed)d of "
        "%(all)d have confirmed, and at the latest"
    )
    counts = {"needed": confirmations.needed(game), "all": len(game.roster)}
    text %= {"phase": locked.narrator.phase(phase.turn), **counts}
    new_posts.notice(locked, text, deadline=phase.deadline)


def _unconfirmed() -> str:
    return _("Did not confirm their role in the pregame.")


def confirm(viewer: Viewer) -> None:
    """A late confirmation takes the seat off the list for replacement."""
    with locked_for(viewer) as locked:
        seat = locked.seat
        if not seat.must_confirm:
            return
        if locked.phase.is_pregame:
            locked.require_open(locked.phase.serial)
        queue.settle(locked, kind=QueueItem.Kind.REPLACEMENT, seat=seat, text=_unconfirmed())
        set_owed(locked, seat, owed=False)


def set_owed(locked: LockedGame, seat: Seat, *, owed: bool) -> None:
    """Say whether a seat has yet to confirm. The pregame ends once enough have."""
    game, phase = locked.game, locked.phase
    seat.must_confirm = owed
    seat.save(update_fields=["must_confirm"])
    locked.touch(seat.key)
    if phase.is_pregame:
        locked.touch(ALL)
        has_enough = confirmations.given(game) >= confirmations.needed(game)
        if has_enough and phase.status == Phase.Status.OPEN:
            record.end_now(locked)


def end(locked: LockedGame) -> None:
    """Start the first phase's clock, with its full length."""
    game, phase = locked.game, locked.phase
    phase.stage, phase.opened_at = "", locked.now
    phase.deadline = phase.due_at = game_time.deadline(game, phase.kind, locked.now)
    phase.save()
    text = _("The pregame is over, and %s has begun. It ends") % locked.phase_name
    new_posts.notice(locked, text, deadline=phase.deadline)
    notifying.of_a_new_phase(locked, [])
    for key in game.state.living:
        if game.roster[key].must_confirm:
            queue.add(
                locked, QueueItem.Kind.REPLACEMENT, seat=game.roster[key], text=_unconfirmed()
            )
