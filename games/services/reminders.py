"""A reminder before each deadline. None is scheduled, so none is left behind when one moves."""

import logging

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.selectors import deadlines
from games.services import heartbeat, notices
from games.services.table import locked
from mafia_site.notifications import announcing

logger = logging.getLogger(__name__)


def send_due() -> None:
    """With none due this only reads, so it never takes SQLite's write lock."""
    near = deadlines.near(timezone.now())
    for occasion in sorted(near.keys() - announcing.announced(near)):
        if not heartbeat.is_fresh():
            return  # the deadline is about to move (C17)
        try:
            _remind(near[occasion], occasion)
        except (OperationalError, InterfaceError):
            raise  # the database's trouble, not this game's
        except Exception as error:
            # An error's own words could hold a role. Claimed, so that it is not tried each tick.
            logger.error("Game %s got no reminder: %s", near[occasion], type(error).__name__)
            announcing.claim(occasion)


def _remind(game_id: int, occasion: str) -> None:
    with locked(game_id) as table:
        if occasion in deadlines.near(table.now, game_id=game_id) and announcing.claim(occasion):
            notices.of_the_deadline(table)
