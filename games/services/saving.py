"""Store what a move or a ruling did in the middle of a phase."""

from django.utils.translation import gettext as _

from games import engine
from games.models import ALL, Entry
from games.selectors.play import event_texts
from games.selectors.theme import reports
from games.services import record
from games.services.afterwards import ending
from games.services.locking import LockedGame
from games.services.moderating import approvals
from games.services.notices import notifying
from games.services.thread import new_posts
from mafia_site import outbox


def commit(
    locked: LockedGame,
    kind: Entry.Kind,
    act: engine.Move | engine.Ruling,
    step: engine.Step,
    *,
    is_posted: bool = False,
) -> None:
    """`is_posted` says that a player's post has made the move, and so already shows it."""
    told = reports.with_deaths_told(
        locked.game, step, event_texts.narrate(locked.game, step.events)
    )
    record.append(locked, kind, act)
    record.tell(locked, told)
    locked.set_state(step.state)
    if step.deaths or not isinstance(act, engine.Ballot):
        approvals.reconcile(locked)

    if kind == Entry.Kind.RULING or step.deaths:  # a player sees their own move's result at once
        notifying.of_results(locked, told)
    elif isinstance(act, engine.Order) and locked.game.setup.abilities[act.ability].instant:
        notifying.of_results(locked, [line for line in told if line.audiences != (act.giver,)])
    for line in () if is_posted else told:
        if line.kind in ("public-order", "public-withdrawal"):
            new_posts.notice(locked, line.text)

    news = [line for line in told if line.is_news]
    if news:
        title = _("A ruling") if kind == Entry.Kind.RULING else locked.phase_name
        new_posts.report(locked, title, news)
        # The game has changed, so players must say again that they are ready.
        locked.phase.ready_marks.all().delete()
        locked.touch(ALL)
        if not step.state.ending:
            queue_bots(locked)
    if step.state.ending:
        ending.finish(locked)
    elif step.closes:
        record.end_now(locked)


def queue_bots(locked: LockedGame) -> None:
    """Have the game's bots see whether a turn is due."""
    if locked.game.has_bots:
        outbox.queue("bots", {"game": locked.game.pk, "phase": locked.phase.serial})
