"""Notice that the site was down, and give the time back (C17)."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import ALL, Game, Heartbeat, Phase
from games.selectors import clock
from games.services import reports
from games.services.table import Table, locked

OUTAGE = timedelta(seconds=30)
GRACE = timedelta(hours=1)


def is_fresh() -> bool:
    return Heartbeat.objects.filter(at__gt=timezone.now() - OUTAGE).exists()


@transaction.atomic
def beat() -> None:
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
        text = _("The site was down for %(length)s, and that time is given back. %(phase)s ends")
    else:
        text = _("The site was down for %(length)s. The report of %(phase)s is now due by")
    phase.save()
    words = {"length": clock.in_words(lost), "phase": table.phase_name}
    reports.notice(table, text % words, deadline=phase.due_at)
