"""A moderator's hand on the clock (C16, C17). Every change is announced."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import Break, LogLine, Phase, QueueItem
from games.selectors import clock, summary
from games.services import closing, log, queue, record, reports, sweep
from games.services.table import Declined, Table, locked_for


def _announce(table: Table, what: str, reason: str) -> None:
    phase, name = table.phase, {"phase": table.phase_name}
    phase.save()
    log.write(table, LogLine.Kind.CLOCK, what, reason)
    if phase.remaining is not None:
        left = _("%(phase)s has %(length)s left.") % {
            **name,
            "length": clock.in_words(phase.remaining),
        }
        reports.notice(table, f"{what} {left}")
    elif phase.status == Phase.Status.OPEN:
        reports.notice(table, f"{what} {_('%(phase)s ends') % name}", deadline=phase.deadline)
    else:
        reports.notice(table, what)


def _already_ended(table: Table) -> Declined:
    return Declined(_("%(phase)s has already ended.") % {"phase": table.phase_name})


def _require_unclosed(table: Table) -> None:
    phase = table.phase
    if phase.status == Phase.Status.REVIEW or (phase.due_at and phase.due_at <= table.now):
        raise _already_ended(table)


def _set_deadline(table: Table, deadline: datetime) -> None:
    if deadline <= table.now:
        raise Declined(_("That would put the deadline in the past. Close the phase now instead."))
    table.phase.deadline = table.phase.due_at = deadline


def _shift(table: Table, by: timedelta) -> None:
    _require_unclosed(table)
    phase, schedule = table.phase, clock.schedule(table.game)
    left = (
        schedule.between(table.now, phase.deadline) if phase.remaining is None else phase.remaining
    )
    if left + by <= timedelta():
        raise Declined(
            _("Only %(length)s is left, so that would put the deadline in the past.")
            % {"length": clock.in_words(left)}
        )
    if phase.remaining is not None:
        phase.remaining = left + by
    else:
        _set_deadline(table, schedule.after(table.now, left + by))


def extend(viewer: Viewer, by: timedelta, reason: str, *, seen: str) -> None:
    """The one thing that a host who plays may do."""
    with locked_for(viewer) as table:
        if not (table.viewer.moderates or (table.viewer.hosts and table.viewer.seat)):
            raise Declined(_("You no longer host this game."))
        table.require_running()
        log.require_current(table, seen)
        _shift(table, by)
        _announce(table, _("Everyone has %s more.") % clock.in_words(by), reason)


def shorten(viewer: Viewer, by: timedelta, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as table:
        _shift(table, -by)
        _announce(table, _("The deadline is %s sooner.") % clock.in_words(by), reason)


def move_deadline(viewer: Viewer, to: datetime, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as table:
        _require_unclosed(table)
        if table.phase.status == Phase.Status.PAUSED:
            raise Declined(_("A paused phase has no deadline. Resume it first, or add time."))
        _set_deadline(table, to)
        _announce(table, _("The deadline has moved."), reason)


def pause(viewer: Viewer, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as table:
        _require_unclosed(table)
        phase = table.phase
        if phase.status == Phase.Status.PAUSED:
            raise Declined(_("The game is already paused."))
        phase.remaining = clock.schedule(table.game).between(table.now, phase.deadline)
        phase.status, phase.due_at = Phase.Status.PAUSED, None
        _announce(table, _("The game is paused."), reason)


def resume(viewer: Viewer, reason: str, *, seen: str | None) -> None:
    with log.moderating(viewer, seen) as table:
        phase = table.phase
        if phase.remaining is None:
            raise Declined(_("The game is not paused."))
        phase.deadline = phase.due_at = clock.schedule(table.game).after(table.now, phase.remaining)
        phase.status, phase.remaining, table.game.failures = Phase.Status.OPEN, None, 0
        queue.settle(table, kind=QueueItem.Kind.STUCK)
        closing.queue_work(table)
        _announce(table, _("The game has resumed."), reason)
    sweep.advance(viewer.game.pk)


def close_now(viewer: Viewer, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as table:
        if table.phase.status == Phase.Status.REVIEW:
            raise _already_ended(table)
        text = _("A moderator closed %(phase)s early.") % {"phase": table.phase_name}
        log.write(table, LogLine.Kind.CLOCK, text, reason)
        reports.notice(table, text)
        queue.settle(table, kind=QueueItem.Kind.STUCK)
        record.end_now(table)
    sweep.advance(viewer.game.pk)


def publish_now(viewer: Viewer, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as table:
        phase = table.phase
        if phase.status != Phase.Status.REVIEW:
            raise Declined(_("%(phase)s is not in review.") % {"phase": table.phase_name})
        text = _("Published %(phase)s before its hold ended.") % {"phase": table.phase_name}
        log.write(table, LogLine.Kind.CLOCK, text, reason)
        phase.due_at = table.now
        phase.save(update_fields=["due_at"])
    sweep.advance(viewer.game.pk)


def unlock_orders(viewer: Viewer, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as table:
        if not table.phase.orders_locked:
            raise Declined(_("Orders and votes are not locked."))
        table.phase.orders_locked = False
        table.phase.ready_marks.all().delete()
        _announce(table, _("Orders and votes can be changed again."), reason)


@contextmanager
def _keeping_time(table: Table) -> Iterator[None]:
    """Whatever is done to the breaks, the phase under way keeps the playing time that it has."""
    phase = table.phase
    running = phase.status == Phase.Status.OPEN and phase.deadline > table.now
    left = clock.schedule(table.game).between(table.now, phase.deadline)
    yield
    schedule = clock.schedule(table.game)
    if running and schedule.between(table.now, phase.deadline) != left:
        phase.deadline = phase.due_at = schedule.deadline(table.now, left)


def add_break(viewer: Viewer, starts: datetime, ends: datetime, reason: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as table:
        with _keeping_time(table):
            planned = Break.objects.create(game=table.game, starts=starts, ends=ends)
        _announce(table, _("The clock will stop %s.") % clock.span(table.game, planned), reason)


def cancel_break(viewer: Viewer, place: int, *, seen: str) -> None:
    with log.moderating(viewer, seen) as table:
        planned = table.game.breaks.all()[place : place + 1].first()
        if planned is None or planned.ends <= table.now:
            raise Declined(_("That break is over, or has been cancelled."))
        text = _("The break %s is cancelled.") % clock.span(table.game, planned)
        with _keeping_time(table):
            planned.delete()
        _announce(table, text, "")


def set_timing(viewer: Viewer, settings: Mapping[str, Any], reason: str, *, seen: str) -> None:
    """Lengths and the fixed time apply from the next phase."""
    with log.moderating(viewer, seen) as table:
        before = summary.terms(table.game)
        with _keeping_time(table):
            for field, value in settings.items():
                setattr(table.game, field, value)
        if changed := summary.changes(before, summary.terms(table.game)):
            _announce(table, _("The timetable has changed. %s") % changed, reason)
        table.touch(table.viewer.audience)
