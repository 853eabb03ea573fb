"""A game's schedule and timer, and lengths of time in words."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Break, Game, Phase
from games.narration import Narrator
from games.schedule import Schedule, Timer


def schedule(game: Game) -> Schedule:
    breaks = tuple(Break.objects.filter(game=game).values_list("starts", "ends"))
    return Schedule(ZoneInfo(game.time_zone), game.deadline_time, game.weekends_off, breaks)


def timer(game: Game, now: datetime) -> Timer:
    phase = game.phase
    assert phase is not None
    held = phase.status == Phase.Status.REVIEW
    return Timer(schedule(game), now, phase.due_at or phase.deadline, phase.remaining, held)


def deadline(game: Game, kind: str, opened: datetime) -> datetime:
    length = game.night_length if kind == "night" else game.day_length
    return schedule(game).deadline(opened, length)


def phase_name(game: Game, phase: Phase) -> str:
    """What the clock is timing: the phase, or its pregame or twilight."""
    if phase.is_pregame:
        return _("Pregame")
    name = Narrator(game.setup, {}).phase(phase.turn)
    is_twilight = phase.stage == Phase.Stage.TWILIGHT and phase.status != Phase.Status.REVIEW
    return _("%s twilight") % name if is_twilight else name


def current_day(game: Game) -> int:
    """The number of the day under way, or by night of the day to come."""
    turn = game.state.phase
    return turn.number + (turn.kind == "night" and game.setup.table.opens == "day")


def in_words(length: timedelta) -> str:
    """A length of time, such as "48 hours" or "1 hour 30 minutes"."""
    minutes, seconds = divmod(round(length.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    parts = []
    if hours:
        parts.append(ngettext("%d hour", "%d hours", hours) % hours)
    if minutes:
        parts.append(ngettext("%d minute", "%d minutes", minutes) % minutes)
    if not parts or (seconds and not hours):
        parts.append(ngettext("%d second", "%d seconds", seconds) % seconds)
    return " ".join(parts)


def span(planned: Break, zone: str) -> str:
    starts, ends = (
        date_format(each.astimezone(ZoneInfo(zone)), "D j M, H:i")
        for each in (planned.starts, planned.ends)
    )
    return _("from %(starts)s to %(ends)s (%(zone)s)") % {
        "starts": starts,
        "ends": ends,
        "zone": zone.replace("_", " "),
    }
