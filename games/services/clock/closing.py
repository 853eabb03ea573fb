"""Close a phase, publish it, and open the next."""

from games import engine
from games.models import ALL, Entry, Phase
from games.selectors.clock import close_outcome, game_time
from games.services import limits, record, saving
from games.services.afterwards import ending
from games.services.customs import count_posts, pregame, twilight
from games.services.locking import LockedGame
from games.services.moderating import rulings
from games.services.notices import notifying
from games.services.play import attendance
from games.services.thread import new_posts


def close(locked: LockedGame) -> None:
    """Take a phase that is due to its next step: from pregame, to twilight, review and report."""
    game, phase = locked.game, locked.phase
    if phase.is_pregame:
        pregame.end(locked)
        queue_work(locked)
    elif twilight.is_next(locked):
        twilight.begin(locked)
    elif (
        phase.status == Phase.Status.OPEN and game.review_hold and game.serving_moderators.exists()
    ):
        phase.status, phase.due_at = Phase.Status.REVIEW, locked.now + game.review_hold
        phase.save(update_fields=["status", "due_at"])
        notifying.of_a_review(locked)
        locked.touch(ALL)
    else:
        publish(locked)


def publish(locked: LockedGame) -> None:
    game, phase = locked.game, locked.phase
    draft = close_outcome.draft(game)
    absent = attendance.missed_the_day(locked)

    record.append(locked, Entry.Kind.CLOSE)
    record.tell(locked, draft.lines, at_close=True)
    phase.closing_state = game.stored_state
    record.mark_published(locked)
    new_posts.report(locked, draft.title, [line for line in draft.lines if line.is_news])
    locked.set_state(draft.step.state)
    game.failures = 0

    if draft.step.state.ending:
        ending.finish(locked)
    else:
        open_phase(locked)
        notifying.of_a_new_phase(locked, draft.lines)
        attendance.carry_absences(locked, draft.lines)
        attendance.call_to_account(locked, phase, absent)
        _abandon_if_endless(locked)


def _abandon_if_endless(locked: LockedGame) -> None:
    """Abandon a game at the limit on phases.

    With no stalemate rule, bots or absent players could otherwise fill the disk.
    """
    if locked.phase.serial > limits.PHASES.most and not locked.game.is_over:
        new_posts.notice(locked, str(limits.PHASES))
        rulings.apply(locked, engine.Abandon(), str(limits.PHASES), may_decide=True)


def open_phase(locked: LockedGame) -> None:
    game, turn = locked.game, locked.game.state.phase
    deadline = game_time.deadline(game, turn.kind, locked.now)
    phase = Phase(
        game=game,
        serial=game.phases.count() + 1,  # Phases voided by an undo count too.
        kind=turn.kind,
        number=turn.number,
        opened_at=locked.now,
        deadline=deadline,
        due_at=deadline,
        opening_state=game.stored_state,
    )
    phase.save()
    game.phase = phase
    queue_work(locked)
    locked.touch(ALL)


def queue_work(locked: LockedGame) -> None:
    """Queue the bots' turns, prods and count posts, when a phase's clock starts or resumes."""
    saving.queue_bots(locked)
    attendance.queue_prods(locked)
    count_posts.queue_next(locked)
