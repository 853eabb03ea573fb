"""Find what is due, and do it: each game in a transaction of its own."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import ALL, Game, Phase, QueueItem
from games.services import closing, heartbeat, notices, queue, reports, starting
from games.services.table import Table, locked
from mafia_site.accounts.models import User
from mafia_site.accounts.notices import notify_all

logger = logging.getLogger(__name__)

TRIES = 3


def sweep() -> None:
    """With nothing due this only reads, so it never takes SQLite's write lock."""
    now = timezone.now()
    phases = Phase.objects.filter(due_at__lte=now).order_by("due_at")
    signups = Game.objects.filter(status=Game.Status.SIGNUP, signups_close_at__lte=now)
    due = [*phases.values_list("game", "due_at"), *signups.values_list("pk", "signups_close_at")]
    for game_id, moment in due:
        # Else it may have fallen in an outage, even one that is only seconds old (C17).
        if heartbeat.is_fresh(reaching=moment):
            advance(game_id, by=moment)


def advance(game_id: int, *, by: datetime | None = None) -> None:
    """Close the game's phase or its sign-ups, if that is due (`by` then) once it is locked."""
    try:
        # A process's first look at a setup is slow, so it is taken before the lock.
        _warmed = Game.objects.defer("stored_state").get(pk=game_id).setup
        with locked(game_id) as table:
            if _is_due(table, by):
                (closing.close if table.game.phase else starting.close_signups)(table)
    except (OperationalError, InterfaceError):
        raise  # the database's trouble, not this game's
    except Exception as error:
        # An error's own words could hold a role, so the log gets only its kind and place.
        logger.error("Game %s could not advance: %s", game_id, _place(error))
        _count_failure(game_id, by)


def _is_due(table: Table, by: datetime | None) -> bool:
    game, moment = table.game, None
    if game.status == Game.Status.SIGNUP:
        moment = game.signups_close_at
    elif game.status == Game.Status.RUNNING:
        moment = table.phase.due_at
    return moment is not None and moment <= min(table.now, by or table.now)


def _place(error: Exception) -> str:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = f" at {trace.tb_frame.f_code.co_filename}:{trace.tb_lineno}" if trace else ""
    return type(error).__name__ + where


def _count_failure(game_id: int, by: datetime | None) -> None:
    with locked(game_id) as table:
        if not _is_due(table, by):
            return  # another worker has closed it, or set it aside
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
    text = _("%(game)s is stuck, and needs you.") % {"game": game.title}
    notices.to_moderators(table, text)
    if game.pace != Game.Pace.PRACTICE and not game.moderators.filter(until=None).exists():
        # Only an administrator can step in.
        staff = User.objects.filter(is_staff=True, is_active=True).values_list("pk", flat=True)
        notify_all(list(staff), text, reverse("admin_games"))
