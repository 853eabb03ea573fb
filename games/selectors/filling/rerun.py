"""What a finished game hands on to the game that runs it again."""

from typing import Any

from django.db.models import QuerySet

from games.access import Viewer
from games.models import Game, Tenure
from games.selectors.hosting import game_settings


def is_offered(viewer: Viewer) -> bool:
    game = viewer.game
    return game.is_over and game.pace == Game.Pace.SETUP and (viewer.hosts or viewer.moderates)


def has_theme(viewer: Viewer) -> bool:
    """Only its moderators can read all of a theme, even after the end."""
    return viewer.game.is_themed and viewer.moderates


def initial(viewer: Viewer) -> dict[str, Any]:
    found = game_settings.current(viewer)
    del found["host_plays"]
    is_public = viewer.game.visibility == Game.Visibility.PUBLIC
    return {
        **found,
        "part": "moderate" if viewer.moderates else "play",
        "visibility": Game.Visibility.PUBLIC if is_public else Game.Visibility.INVITATION,
        "signups_close_at": game_settings.usual_close(),
    }


def players(game_id: int) -> QuerySet[Tenure, Any]:
    """The ids of the members who held a seat at the end."""
    held = Tenure.objects.filter(seat__game=game_id, until=None, user__isnull=False)
    return held.values("user")
