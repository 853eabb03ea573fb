"""Send a reminder before each deadline.

They are found on each tick, never scheduled, so a moved deadline leaves no stale one.
"""

from django.utils import timezone

from games.selectors.clock import deadlines
from games.services.clock import heartbeat
from games.services.isolation import contained
from games.services.locking import lock
from games.services.notices import chat_reminders, notifying
from mafia_site.notifications import announcing


def send_due() -> None:
    """Send the reminders that are due.

    With none due it only reads, and takes no SQLite write lock.
    """
    near = deadlines.near(timezone.now())
    for occasion in sorted(near.keys() - announcing.announced(near)):
        if not heartbeat.is_fresh():
            return  # the deadline is about to move (C17)
        _remind(near[occasion], occasion)
    if near:
        chat_reminders.send_due(near)


def _remind(game_id: int, occasion: str) -> None:
    def give_up(error: Exception) -> None:
        announcing.claim(occasion)  # otherwise it would be retried at every tick

    with contained(game_id, "got no reminder", then=give_up), lock(game_id) as locked:
        if occasion in deadlines.near(locked.now, game_id=game_id) and announcing.claim(occasion):
            notifying.of_the_deadline(locked)
