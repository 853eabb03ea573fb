"""Find what is due, and do it: each game in a transaction of its own."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import ALL, Game, Phase, QueueItem
from games.services import closing, heartbeat, notices, queue, reports, starting
from games.services.table import Table, locked

logger = logging.getLogger(__name__)

TRIES = 3


def sweep() -> None:
    """With nothing due this only reads, so it never takes SQLite's write lock."""
    now = timezone.now()
    phases = Phase.objects.filter(due_at__lte=now).order_by("due_at")
    signups = Game.objects.filter(status=Game.Status.SIGNUP, signups_close_at__lte=now)
    for game_id in [*phases.values_list("game", flat=True), *signups.values_list("pk", flat=True)]:
        if not heartbeat.is_fresh():
            return  # nobody could reach the site, so no time is passing (C17)
        advance(game_id)


def advance(game_id: int) -> None:
    """Close the game's phase or its sign-ups, if that is still due once it is locked."""
    try:
        # A process's first look at a setup is slow, so it is taken before the lock.
        _warmed = Game.objects.defer("stored_state").get(pk=game_id).setup
        with locked(game_id) as table:
            game = table.game
            if game.status == Game.Status.SIGNUP and _is_due(table, game.signups_close_at):
                starting.close_signups(table)
            elif game.status == Game.Status.RUNNING and _is_due(table, table.phase.due_at):
                closing.close(table)
    except (OperationalError, InterfaceError):
        raise  # the database's trouble, not this game's
    except Exception as error:
        # An error's own words could hold a role, so the log gets only its kind and place.
        logger.error("Game %s could not advance: %s", game_id, _place(error))
        _count_failure(game_id)


def _is_due(table: Table, moment: datetime | None) -> bool:
    return moment is not None and moment <= table.now


def _place(error: Exception) -> str:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = f" at {trace.tb_frame.f_code.co_filename}:{trace.tb_lineno}" if trace else ""
    return type(error).__name__ + where


def _count_failure(game_id: int) -> None:
    with locked(game_id) as table:
        table.game.failures += 1
        table.game.save(update_fields=["failures"])
        if table.game.failures >= TRIES:
            _set_aside(table)


def _set_aside(table: Table) -> None:
    game = table.game
    table.touch(ALL)
    if game.phase is None:
        starting.call_off(table, _("The site could not start this game."))
        return
    phase = table.phase
    phase.status, phase.remaining, phase.due_at = Phase.Status.PAUSED, timedelta(), None
    phase.save()
    reports.notice(table, _("The site could not close this phase. It waits for a moderator."))
    queue.add(table, QueueItem.Kind.STUCK)
    notices.to_moderators(table, _("%(game)s is stuck, and needs you.") % {"game": game.title})
