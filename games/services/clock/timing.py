"""A moderator's changes to the clock (C16, C17): save a `clock_plans` plan, and announce it."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import Break, LogLine, Phase, QueueItem
from games.selectors.clock import game_time
from games.selectors.hosting import summary
from games.selectors.moderating.clock_forecast import Plan
from games.services.clock import clock_plans, closing, sweep
from games.services.customs import twilight
from games.services.locking import Declined, LockedGame, locked_for
from games.services.moderating import log, queue
from games.services.thread import new_posts


def _is_held(locked: LockedGame) -> bool:
    return locked.phase.status == Phase.Status.REVIEW


def _announce(locked: LockedGame, what: str, reason: str) -> None:
    phase, name = locked.phase, {"phase": locked.phase_name}
    phase.save()
    log.write(locked, LogLine.Kind.CLOCK, what, reason)
    if phase.remaining is not None:
        left = _("%(phase)s has %(length)s left.")
        if _is_held(locked):
            left = _("The review of %(phase)s has %(length)s left.")
        left %= {**name, "length": game_time.in_words(phase.remaining)}
        new_posts.notice(locked, f"{what} {left}")
    elif phase.status == Phase.Status.OPEN and phase.deadline <= locked.now:
        new_posts.notice(locked, f"{what} {_('%(phase)s ends at once.') % name}")
    elif phase.status == Phase.Status.OPEN:
        new_posts.notice(locked, f"{what} {_('%(phase)s ends') % name}", deadline=phase.deadline)
    else:
        due = _("The report of %(phase)s is due by") % name
        new_posts.notice(locked, f"{what} {due}", deadline=phase.due_at)


def _follow(locked: LockedGame, plan: Plan) -> None:
    phase, timer = locked.phase, plan.timer
    phase.remaining = timer.remaining
    if timer.held:
        phase.due_at = timer.deadline if timer.remaining is None else None
    elif timer.remaining is None:
        phase.status = Phase.Status.OPEN
        phase.deadline = phase.due_at = timer.deadline
    else:
        phase.status, phase.due_at = Phase.Status.PAUSED, None


def extend(viewer: Viewer, by: timedelta, reason: str, *, seen: str) -> None:
    """Add time to the phase. This is the only change to the clock open to a host who plays."""
    with locked_for(viewer) as locked:
        if not (locked.viewer.moderates or (locked.viewer.hosts and locked.viewer.seat)):
            raise Declined(_("You no longer host this game."))
        locked.require_running()
        log.require_current(locked, seen)
        if _is_held(locked) and not locked.viewer.moderates:
            raise Declined(_("Only a moderator can lengthen a review."))
        _follow(locked, clock_plans.extend(locked.game, locked.now, by))
        what = _("The review has %s more.") if _is_held(locked) else _("Everyone has %s more.")
        _announce(locked, what % game_time.in_words(by), reason)


def shorten(viewer: Viewer, by: timedelta, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        _follow(locked, clock_plans.shorten(locked.game, locked.now, by))
        what = (
            _("The review is %s shorter.") if _is_held(locked) else _("The deadline is %s sooner.")
        )
        _announce(locked, what % game_time.in_words(by), reason)


def move_deadline(viewer: Viewer, to: datetime, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        _follow(locked, clock_plans.move_deadline(locked.game, locked.now, to))
        what = (
            _("The review’s end has moved.") if _is_held(locked) else _("The deadline has moved.")
        )
        _announce(locked, what, reason)


def pause(viewer: Viewer, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        _follow(locked, clock_plans.pause(locked.game, locked.now))
        _announce(locked, _("The game is paused."), reason)


def resume(viewer: Viewer, reason: str, *, seen: str | None) -> None:
    with log.moderating(viewer, seen) as locked:
        _resume(locked, reason)
    sweep.advance(viewer.game.pk)


def _resume(locked: LockedGame, reason: str) -> None:
    _follow(locked, clock_plans.resume(locked.game, locked.now))
    locked.game.failures = 0
    queue.settle(locked, kind=QueueItem.Kind.STUCK)
    if not _is_held(locked):
        closing.queue_work(locked)
    _announce(locked, _("The game has resumed."), reason)


def close_now(viewer: Viewer, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        _follow(locked, clock_plans.close_now(locked.game, locked.now))
        locked.phase.save()
        text = _("A moderator closed %(phase)s early.") % {"phase": locked.phase_name}
        if locked.phase.is_pregame:
            text = _("A moderator ended the pregame.")
        log.write(locked, LogLine.Kind.CLOCK, text, reason)
        new_posts.notice(locked, text)
        queue.settle(locked, kind=QueueItem.Kind.STUCK)
    sweep.advance(viewer.game.pk)


def publish_now(viewer: Viewer, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        _follow(locked, clock_plans.publish_now(locked.game, locked.now))
        locked.phase.save()
        text = _("Published %(phase)s before its hold ended.") % {"phase": locked.phase_name}
        log.write(locked, LogLine.Kind.CLOCK, text, reason)
    sweep.advance(viewer.game.pk)


def unlock_orders(viewer: Viewer, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        _unlock_orders(locked, reason)


def _unlock_orders(locked: LockedGame, reason: str) -> None:
    if not locked.phase.orders_locked:
        raise Declined(_("Orders and votes are not locked."))
    locked.phase.orders_locked = False
    twilight.lift(locked)
    locked.phase.ready_marks.all().delete()
    _announce(locked, _("Orders and votes can be changed again."), reason)


def release(locked: LockedGame, reason: str) -> None:
    """Unlock orders and resume the phase, for a game that has no moderator left to do so."""
    if locked.phase.orders_locked:
        _unlock_orders(locked, reason)
    if locked.phase.remaining is not None:
        _resume(locked, reason)


def add_break(viewer: Viewer, starts: datetime, ends: datetime, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        _follow(locked, clock_plans.add_break(locked.game, locked.now, starts, ends))
        planned = Break.objects.create(game=locked.game, starts=starts, ends=ends)
        span = game_time.span(planned, locked.game.time_zone)
        _announce(locked, _("The clock will stop %s.") % span, reason)


def cancel_break(viewer: Viewer, place: int, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        planned = locked.game.breaks.all()[place : place + 1].first()
        if planned is None or planned.ends <= locked.now:
            raise Declined(_("That break is over, or has been cancelled."))
        _follow(locked, clock_plans.cancel_break(locked.game, locked.now, planned))
        planned.delete()
        span = game_time.span(planned, locked.game.time_zone)
        _announce(locked, _("The break %s is cancelled.") % span, "")


def set_timing(viewer: Viewer, settings: Mapping[str, Any], reason: str, *, seen: str) -> None:
    """Change the timetable. New lengths and a new fixed time apply from the next phase."""
    with log.moderating(viewer, seen) as locked:
        before = summary.terms(locked.game)
        _follow(locked, clock_plans.set_timing(locked.game, locked.now, **settings))
        for field, value in settings.items():
            setattr(locked.game, field, value)
        if changed := summary.changes(before, summary.terms(locked.game)):
            _announce(locked, _("The timetable has changed. %s") % changed, reason)
        locked.touch(locked.viewer.audience)
