"""The customs that a game has taken up, in words for its sign-up and rules pages."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.access import spectating
from games.models import Game
from games.selectors.clock import game_time


def terms(game: Game) -> list[tuple[str, object]]:
    """A term whose value is empty is not in force."""
    counts = [
        game.count_after_posts and _("After every %d posts") % game.count_after_posts,
        _with_length(_("Every %s"), game.count_after),
    ]
    pregame = _with_length(_("Up to %s"), game.pregame_length)
    if pregame and game.confirmations:
        pregame += _(", or until %d have confirmed") % game.confirmations
    return [
        (_("Limit lifts"), _with_length(_("For the last %s"), game.limit_lifts)),
        (_("Fewest posts"), game.post_minimum and _("%d a day each") % game.post_minimum),
        (_("Pregame"), pregame),
        (_("Twilight"), _with_length(_("%s after each vote"), game.twilight_length)),
        (_("Count posts"), " · ".join(each for each in counts if each)),
        (_("Last wills"), game.allows_wills and _("Published on death")),
        (_("Whispers"), game.allows_whispers and _("By day, announced to the table")),
        (_("Shared seats"), game.allows_pairs and _("Allowed")),
        (_("Reactions"), game.bans_reactions and _("Off")),
        (_("Spectators"), game.spectators and _spectators(game)),
    ]


def when_absent(term: str) -> str:
    """What to say of any term of a game that is no longer in force."""
    turned_off = [_("Twilight"), _("Pregame"), _("Count posts"), _("Last wills"), _("Whispers")]
    if term in (*turned_off, _("Shared seats")):
        return _("off")
    return _("on") if term == _("Reactions") else _("back to the usual")


def _with_length(text: str, length: timedelta | None) -> str:
    return text % game_time.in_words(length) if length else ""


def _spectators(game: Game) -> str:
    if spectating.admitted(game) == Game.Spectators.NOBODY:
        return _("No channel")
    # In a closed setup, the host's choice would hint at whether the dead can return.
    if game.spectators == Game.Spectators.DEAD and game.setup.table.cast_shows != "nothing":
        return _("A channel, open to the dead if they can neither return nor reach the living")
    return _("A channel")
