"""Who may take a seat (C19)."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.access import Viewer
from games.models import Game, Post, QueueItem, Tenure
from games.selectors.hosting import reviews
from mafia_site import sql
from mafia_site.accounts.models import User

# Each spectator's page asks this, and each player's the next. As ORM queries they took about a
# fifth of the time of a page's update at a close.
_PAST_PARTS = """
    SELECT CASE WHEN until IS NULL THEN 'moderates' ELSE 'moderated' END
    FROM games_moderator WHERE game_id = %(game)s AND user_id = %(user)s
    UNION SELECT 'played' FROM games_tenure JOIN games_seat ON games_seat.id = seat_id
    WHERE game_id = %(game)s AND user_id = %(user)s
    UNION SELECT 'watched' FROM games_watcher WHERE game_id = %(game)s AND user_id = %(user)s
    UNION SELECT 'refused' FROM games_refusedsignup
    WHERE game_id = %(game)s AND user_id = %(user)s"""
_REQUESTS = """
    SELECT EXISTS (SELECT 1 FROM games_absence WHERE seat_id = %s AND day = %s),
        EXISTS (SELECT 1 FROM games_queueitem
            WHERE game_id = %s AND raised_by_id = %s AND kind = %s AND settled_at IS NULL)"""
_BARS = {
    "moderates": (
        gettext_lazy("%(name)s moderates this game, and nobody can both play and moderate."),
        gettext_lazy("You moderate this game, and nobody can both play and moderate."),
    ),
    "moderated": (
        gettext_lazy("%(name)s has moderated this game, and so has seen its secrets."),
        gettext_lazy("You have moderated this game, and so have seen its secrets."),
    ),
    "played": (
        gettext_lazy("%(name)s has held a seat in this game, and so has seen its secrets."),
        gettext_lazy("You have held a seat in this game, and so have seen its secrets."),
    ),
    "watched": (
        gettext_lazy("%(name)s has been shown some of this game's secrets."),
        gettext_lazy("You have been shown some of this game's secrets."),
    ),
    "refused": (
        gettext_lazy("%(name)s's sign-up was refused. Take that back first, under People."),
        gettext_lazy("The host has refused your sign-up for this game."),
    ),
}


def why_not(game: Game, user: User, *, to_them: bool = False, refusals: bool = True) -> str:
    """Why a member cannot play, in words for a moderator or for the member.

    Without `refusals`, a refused sign-up is no reason.
    """
    name = {"name": user.username}
    if not user.is_active:
        return _("%(name)s cannot sign in to the site.") % name
    parts = {part for [part] in sql.rows(_PAST_PARTS, {"game": game.pk, "user": user.pk})}
    for part, (about, to) in _BARS.items():
        if part in parts and (refusals or part != "refused"):
            return str(to) if to_them else about % name
    return reviews.why_barred_by_draft(game, user, to_them=to_them)


def author_has_left(post: Post) -> bool:
    """Whether the post's seat is now played by someone other than its author."""
    holder = Tenure.objects.filter(seat=post.seat_id, until=None)
    return post.seat_id is not None and not holder.filter(user=post.author_id).exists()


def requested(viewer: Viewer, day: int) -> tuple[bool, bool]:
    """Whether a player has given notice of absence on this day, and has asked to be replaced."""
    assert viewer.seat is not None
    asker = [viewer.game.pk, viewer.user and viewer.user.pk, QueueItem.Kind.REPLACEMENT.value]
    [(away, leaving)] = sql.rows(_REQUESTS, [viewer.seat.pk, day, *asker])
    return bool(away), bool(leaving)
