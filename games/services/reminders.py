"""A reminder before each deadline. None is scheduled, so none is left behind when one moves."""

from django.utils import timezone

from games.selectors import deadlines
from games.services import heartbeat, notices
from games.services.containing import contained
from games.services.table import locked
from mafia_site.notifications import announcing


def send_due() -> None:
    """With none due this only reads, so it never takes SQLite's write lock."""
    near = deadlines.near(timezone.now())
    for occasion in sorted(near.keys() - announcing.announced(near)):
        if not heartbeat.is_fresh():
            return  # the deadline is about to move (C17)
        _remind(near[occasion], occasion)


def _remind(game_id: int, occasion: str) -> None:
    def give_up(error: Exception) -> None:
        announcing.claim(occasion)  # or it would be tried at every tick

    with contained(game_id, "got no reminder", then=give_up), locked(game_id) as table:
        if occasion in deadlines.near(table.now, game_id=game_id) and announcing.claim(occasion):
            notices.of_the_deadline(table)
