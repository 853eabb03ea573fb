"""Starting and naming seasons."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.ratings.models import Season
from games.ratings.services.progress import locked, start_over
from games.services import limits
from games.services.locking import Declined
from mafia_site.names import fold


def start(name: str) -> None:
    with locked() as progress:
        _require_unused(name)
        latest, now = Season.objects.first(), timezone.now()
        number = latest.number if latest else 0
        limits.SEASONS.require_below(number)
        Season.objects.create(number=number + 1, name=name, started_at=now)
        progress.version += 1
        if progress.last_ended_at and progress.last_ended_at > now:  # The clock was set back.
            start_over(progress)


def rename(number: int, name: str) -> None:
    with locked():
        _require_unused(name, but=number)
        Season.objects.filter(number=number).update(name=name)


def _require_unused(name: str, but: int = 0) -> None:
    for season in Season.objects.exclude(number=but):
        if fold(season.name) == fold(name):
            raise Declined(_("There is already a season called “%s”.") % season.name)
