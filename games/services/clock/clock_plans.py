"""Work out what a change would do to a game's clock, or why it is refused. Nothing here writes.

A form previews the `Plan`, and `timing` or `undo` saves the same one, so the two cannot disagree.
Only shortening, moving and closing bring a deadline forward (C17).
"""

from copy import copy
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Break, Game, Phase
from games.selectors.clock import game_time
from games.selectors.moderating import clock_forecast, undoing
from games.selectors.moderating.clock_forecast import Plan, Row
from games.services import limits
from games.services.locking import Declined


def unchanged(game: Game, now: datetime) -> Plan:
    assert game.phase is not None
    return Plan(game, game.phase, game_time.timer(game, now))


def _already_ended(plan: Plan) -> Declined:
    return Declined(_("%(phase)s has already ended.") % {"phase": plan.phase_name})


def _unclosed(game: Game, now: datetime) -> Plan:
    """The current plan, refused if its time has run out.

    During a review hold, it times the hold.
    """
    plan = unchanged(game, now)
    if plan.timer.remaining is None and plan.timer.deadline <= now:
        raise _already_ended(plan)
    return plan


def extend(game: Game, now: datetime, by: timedelta) -> Plan:
    plan = _unclosed(game, now)
    return replace(plan, timer=plan.timer.shifted(by))


def shorten(game: Game, now: datetime, by: timedelta) -> Plan:
    plan = _unclosed(game, now)
    if plan.timer.left <= by:
        raise Declined(
            _("Only %(length)s is left, so that would put the deadline in the past.")
            % {"length": game_time.in_words(plan.timer.left)}
        )
    return replace(plan, timer=plan.timer.shifted(-by))


def move_deadline(game: Game, now: datetime, to: datetime) -> Plan:
    plan = _unclosed(game, now)
    if plan.timer.remaining is not None:
        raise Declined(_("A paused phase has no deadline. Resume it first, or add time."))
    if to <= now and plan.timer.held:
        raise Declined(_("That would put the report in the past. Publish it now instead."))
    if to <= now:
        raise Declined(_("That would put the deadline in the past. Close the phase now instead."))
    return replace(plan, timer=plan.timer.ending(to))


def pause(game: Game, now: datetime) -> Plan:
    plan = _unclosed(game, now)
    if plan.timer.remaining is not None:
        raise Declined(_("The game is already paused."))
    return replace(plan, timer=plan.timer.paused())


def resume(game: Game, now: datetime) -> Plan:
    plan = unchanged(game, now)
    if plan.timer.remaining is None:
        raise Declined(_("The game is not paused."))
    return replace(plan, timer=plan.timer.ending(plan.timer.ends))


def close_now(game: Game, now: datetime) -> Plan:
    plan = unchanged(game, now)
    if plan.timer.held:
        raise _already_ended(plan)
    return replace(plan, timer=plan.timer.ending(now))


def publish_now(game: Game, now: datetime) -> Plan:
    plan = unchanged(game, now)
    if not plan.timer.held:
        raise Declined(_("%(phase)s is not in review.") % {"phase": plan.phase_name})
    return replace(plan, timer=plan.timer.ending(now))


def add_break(game: Game, now: datetime, starts: datetime, ends: datetime) -> Plan:
    plan = unchanged(game, now)
    schedule = plan.timer.schedule
    limits.BREAKS.require_below(sum(until > now for _since, until in schedule.breaks))
    more = replace(schedule, breaks=(*schedule.breaks, (starts, ends)))
    return replace(plan, timer=plan.timer.under(more))


def cancel_break(game: Game, now: datetime, planned: Break) -> Plan:
    return _without(unchanged(game, now), planned)


def _without(plan: Plan, planned: Break) -> Plan:
    breaks = list(plan.timer.schedule.breaks)
    # Another moderator may have cancelled it.
    if (span := (planned.starts, planned.ends)) in breaks:
        breaks.remove(span)
    return replace(plan, timer=plan.timer.under(replace(plan.timer.schedule, breaks=tuple(breaks))))


def breaks_to_cancel(game: Game, now: datetime) -> list[tuple[int, str, Row]]:
    """For each break not yet over: its index, its dates in words, and the deadline without it."""
    breaks = [(place, each) for place, each in enumerate(game.breaks.all()) if each.ends > now]
    if game.is_over or not breaks:
        return []
    plan, zone = unchanged(game, now), timezone.get_current_timezone_name()
    return [
        (place, game_time.span(each, zone), clock_forecast.deadline(_without(plan, each)))
        for place, each in breaks
    ]


def set_timing(game: Game, now: datetime, **settings: Any) -> Plan:
    plan, changed = unchanged(game, now), copy(game)
    for field, value in settings.items():
        setattr(changed, field, value)
    return Plan(changed, plan.phase, plan.timer.under(game_time.schedule(changed)))


def undo(game: Game, now: datetime, time: timedelta | None, *, unlock: bool = False) -> Plan:
    plan = unchanged(game, now)
    reopened = plan.phase if plan.phase.status == Phase.Status.REVIEW else undoing.last_closed(game)
    if reopened is None:
        raise Declined(_("No phase has closed yet, so there is nothing to undo."))
    if unlock:  # which opens the vote again
        reopened = copy(reopened)
        reopened.stage = ""
    return Plan(game, reopened, replace(plan.timer, remaining=time or timedelta(), held=False))
