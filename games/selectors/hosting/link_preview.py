"""What a chat shows of a link to a game."""

from django.utils.translation import gettext as _

from games.access import Viewer
from games.live import game_cache
from games.models import Game
from games.selectors.hosting.summary import Summary, summary
from mafia_site.face.previews import Preview


@game_cache.for_everyone
def of(viewer: Viewer, joined: int | None = None) -> Preview | None:
    """None unless the game is public. A page that has counted the sign-ups passes `joined`."""
    if viewer.game.visibility != Game.Visibility.PUBLIC:
        return None
    game = summary(viewer.game)
    return Preview(game.title, f"{_state(game, joined)} · {game.setup}", game.url)


def _state(game: Summary, joined: int | None) -> str:
    if game.is_queued:
        return _("Sign-ups have yet to open")
    if game.status == Game.Status.SIGNUP:
        if joined is None:
            return _("Sign-ups open")
        return _("Sign-ups open: %(joined)d of %(size)d") % {"joined": joined, "size": game.size}
    if game.clock:
        return (
            _("%s, paused") % game.clock.name if game.clock.status == "paused" else game.clock.name
        )
    return game.outcome.removesuffix(".") if game.is_over else _("Called off")
