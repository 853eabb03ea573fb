"""Notice that the site was down, and give the time back (C17)."""

from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryFile

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import ALL, Game, Heartbeat, Phase
from games.selectors import clock
from games.services import reports
from games.services.containing import contained
from games.services.table import Table, locked

OUTAGE = timedelta(seconds=30)
GRACE = timedelta(hours=1)
ROOM = 2**20  # bytes that must be free beside an SQLite database


def last_if_fresh() -> datetime | None:
    """When the site was last seen up, unless that was an outage ago."""
    fresh = Heartbeat.objects.filter(at__gt=timezone.now() - OUTAGE)
    return fresh.values_list("at", flat=True).first()


def is_fresh() -> bool:
    return last_if_fresh() is not None


def next_deadline() -> datetime | None:
    """The first that no beat has reached. Nothing closes until one has."""
    last = Heartbeat.objects.values("at")[:1]
    phases = Phase.objects.filter(due_at__gt=last).order_by("due_at")
    signups = Game.objects.filter(status=Game.Status.SIGNUP, signups_close_at__gt=last)
    firsts = [
        phases.values_list("due_at", flat=True).first(),
        signups.order_by("signups_close_at").values_list("signups_close_at", flat=True).first(),
    ]
    return min(filter(None, firsts), default=None)


@transaction.atomic
def beat() -> None:
    _require_room()
    last, _first = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if now - last.at >= OUTAGE:
        span = (last.at, now + GRACE)
        phases = Phase.objects.filter(due_at__range=span).values_list("game", flat=True)
        signups = Game.objects.filter(status=Game.Status.SIGNUP, signups_close_at__range=span)
        for game_id in sorted({*phases, *signups.values_list("pk", flat=True)}):
            with locked(game_id) as table:
                _give_back(table, last.at, now)
    last.at = now
    last.save()


def _require_room() -> None:
    """Fail on a full disk, as players' writes do, so that the time is given back.

    The heartbeat's one row could still fit in space that the database already has. So a file is
    written beside the tables. PostgreSQL, which may be on another machine, is asked for more rows
    than it may keep in memory, and spills 140 KB.
    """
    if connection.vendor == "sqlite":
        with TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as file:
            file.write(bytes(ROOM))
    else:
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL work_mem = '64kB'")
            cursor.execute("SET LOCAL temp_tablespaces = ''")
            cursor.execute("SELECT count(*) FROM generate_series(1, 10000)")


def _give_back(table: Table, down: datetime, up: datetime) -> None:
    game, phase, lost = table.game, table.game.phase, up - down
    table.touch(ALL)
    if phase is None:
        if game.signups_close_at:
            game.signups_close_at += lost
        return
    if phase.due_at is None:
        return
    phase.due_at += lost
    if phase.status == Phase.Status.OPEN:
        phase.deadline = phase.due_at
    phase.save()
    with contained(game.pk, "was not told of an outage"), transaction.atomic():
        _announce(table, lost)


def _announce(table: Table, lost: timedelta) -> None:
    phase = table.phase
    if phase.status == Phase.Status.OPEN:
        text = _("The site was down for %(length)s, and that time is given back. %(phase)s ends")
    else:
        text = _("The site was down for %(length)s. The report of %(phase)s is now due by")
    words = {"length": clock.in_words(lost), "phase": table.phase_name}
    reports.notice(table, text % words, deadline=phase.due_at)
