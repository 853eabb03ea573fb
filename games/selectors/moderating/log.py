"""What a game's moderators have done."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import PHASE_STATES, LogLine, Phase


@dataclass(frozen=True)
class Act:
    at: datetime
    phase: str
    who: str
    text: str
    reason: str


def acts(viewer: Viewer) -> list[Act]:
    """The log, newest first."""
    assert viewer.sees_all
    lines = viewer.game.log.select_related("phase").defer(*PHASE_STATES).order_by("-number")
    if viewer.game.anonymous and not (viewer.moderates or viewer.game.is_over):
        lines = lines.exclude(kind=LogLine.Kind.PEOPLE)  # which say who took which alias
    return [
        Act(
            line.at,
            viewer.narrator.phase(line.phase.turn) if line.phase else _("Sign-ups"),
            line.who or _("The site"),
            line.text,
            line.reason,
        )
        for line in lines
    ]


def _known(viewer: Viewer) -> QuerySet[LogLine]:
    """The log lines that the viewer knows of.

    A playing host knows only the announced clock changes.
    """
    lines = viewer.game.log.all()
    return lines if viewer.moderates else lines.filter(kind=LogLine.Kind.CLOCK)


def mark(viewer: Viewer) -> str:
    """A string that identifies the game's phase and log as a page is drawn.

    Forms send it back as `seen`, so that an act from a stale page can be refused.
    """
    return f"{viewer.phase.serial}.{viewer.phase.status}.{_known(viewer).count()}"


def changes_since(viewer: Viewer, seen: str) -> list[str]:
    if seen == mark(viewer):
        return []
    serial, status, logged = [*seen.split("."), "", ""][:3]
    phase, changes = viewer.phase, []
    name = {"phase": viewer.narrator.phase(phase.turn)}
    if serial != str(phase.serial):
        changes.append(_("It is now %(phase)s.") % name)
    elif status != phase.status and phase.status == Phase.Status.REVIEW:
        changes.append(_("%(phase)s has closed, and is in review.") % name)
    if logged.isascii() and logged.isdigit() and len(logged) < 9:
        for line in _known(viewer)[int(logged) :]:
            changes.append(f"{line.who or _('The site')}: {line.text}")
    return changes or [_("Look it over, then try again.")]


def overtaken(changes: list[str]) -> str:
    return _("Nothing was done, because the game has changed since this page was drawn. %s") % (
        " ".join(changes)
    )
