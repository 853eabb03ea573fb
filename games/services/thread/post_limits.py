"""The site's limits on a member's posts, and the host's on a seat's."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import markup
from games.access import Channel
from games.models import Post
from games.selectors.thread import composing
from games.services import limits
from games.services.locking import Declined, LockedGame
from mafia_site import sql

_WRITTEN = """
    SELECT COUNT(CASE WHEN at > %(minute_ago)s THEN 1 END), COUNT(*), SUM(LENGTH(source)),
        MAX(CASE WHEN at > %(minute_ago)s AND game_id = %(game)s AND channel = %(channel)s
            THEN id END)
    FROM games_post WHERE author_id = %(user)s AND at > %(day_ago)s AND at <= %(now)s"""


def require_unhurried(locked: LockedGame, channel: Channel, parsed: markup.Parsed) -> None:
    if locked.user is None:
        return
    where = {"user": locked.user.pk, "game": locked.game.pk, "channel": channel.key}
    [(this_minute, today, characters, last)] = sql.rows(_WRITTEN, where | limits.moments())
    limits.POSTS_A_MINUTE.require_below(this_minute)
    if _is_bare_vote(locked, parsed):
        return
    limits.POSTS_A_DAY.require_below(today)
    limits.WRITING_A_DAY.require_below(characters or 0)
    is_a_move = parsed.option or parsed.orders
    if last and not is_a_move and Post.objects.filter(pk=last, source=parsed.source).exists():
        raise Declined(_("You have just posted exactly that."))


def _is_bare_vote(locked: LockedGame, parsed: markup.Parsed) -> bool:
    """Whether the post is only what a button writes. Limits on posting never stop a vote."""
    if parsed.orders:
        return parsed.source == composing.bare_order(locked.viewer, *parsed.orders[0]).source
    bare = parsed.option and composing.bare_vote(locked.viewer, parsed.option).source
    return parsed.source == bare


def require_under_limit(locked: LockedGame, parsed: markup.Parsed) -> None:
    limit = locked.game.post_limit
    if limit is None or composing.posts_left(locked.viewer) != 0 or _is_bare_vote(locked, parsed):
        return
    raise Declined(
        ngettext(
            "You have used your %(limit)d post for this phase. The vote button still works.",
            "You have used all %(limit)d posts for this phase. The vote button still works.",
            limit,
        )
        % {"limit": limit}
    )
