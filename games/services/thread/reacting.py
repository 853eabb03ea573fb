"""Reacting to a post, and taking a reaction back."""

from django.http import Http404
from django.utils.translation import gettext as _

from games import access
from games.access import Viewer
from games.models import MODS, TALK, Post, Reaction
from games.selectors.thread import composing, paging, reactions
from games.services import limits
from games.services.locking import Declined, LockedGame, locked_for
from games.services.thread import posting
from mafia_site import sql


def react(
    viewer: Viewer,
    handle: str,
    number: int,
    emoji: str,
    *,
    phase: int,
    take_back: bool = False,
    nameless: bool = False,
) -> bool:
    """False if it already stood so. `nameless`: its form promised that it would carry no name."""
    access.post(viewer, access.channel(viewer, handle), number)
    if emoji not in reactions.EMOJI:
        raise Declined(_("A reaction is one of these: %s") % " ".join(reactions.EMOJI))
    with locked_for(viewer) as locked:
        viewer = locked.viewer
        try:
            channel = access.channel(viewer, handle)
            post = access.post(viewer, channel, number)
        except Http404:
            raise Declined(_("You can no longer react to that post.")) from None
        if composing.is_play(viewer, channel):
            locked.require_open(phase)
        if why_not := reactions.why_not(viewer, channel, locked.now):
            raise Declined(why_not)
        if post.hidden:
            raise Declined(_("A hidden post takes no reactions."))
        if nameless and not channel.is_nameless:
            raise Declined(_("Your reactions here now carry your name, so this was not sent."))

        me, standing = reactions.reactor(viewer), reactions.standing(post.reactions)
        given = standing.get(emoji, [])
        others = [each for each in given if each[0] != me]
        if take_back == (others == given):
            return False
        if not take_back:
            limits.REACTIONS_TO_A_POST.require_below(sum(map(len, standing.values())))
        _count_against_limits(locked, post, emoji, take_back)
        standing[emoji] = others if take_back else [*others, (me, channel.is_nameless)]
        _store(locked, post, standing)
        if channel.is_thread:
            locked.touch(TALK)
        else:
            locked.touch(MODS, *posting.readers(locked.game, channel.key))
        return True


_GIVEN = """
    SELECT COUNT(CASE WHEN at > %(minute_ago)s THEN 1 END), COUNT(*)
    FROM games_reaction WHERE user_id = %(user)s AND at > %(day_ago)s AND at <= %(now)s"""


def _count_against_limits(locked: LockedGame, post: Post, emoji: str, taken_back: bool) -> None:
    assert locked.user is not None
    [(this_minute, today)] = sql.rows(_GIVEN, {"user": locked.user.pk, **limits.moments()})
    limits.REACTIONS_A_MINUTE.require_below(this_minute)
    limits.REACTIONS_A_DAY.require_below(today)
    Reaction.objects.create(
        post=post, user=locked.user, emoji=emoji, taken_back=taken_back, at=locked.now
    )


def _store(locked: LockedGame, post: Post, standing: reactions.Standing) -> None:
    post.reactions = {emoji: given for emoji, given in standing.items() if given} or None
    post.text_version = post.text_version or post.version
    post.version = paging.ends(locked.game, [post.channel])[post.channel].version + 1
    post.save(update_fields=["reactions", "text_version", "version"])
