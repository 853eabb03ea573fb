"""Post the public vote count in the thread, after so many posts or so much time."""

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import TALK, THREAD, Game, Phase, Post
from games.selectors.play import count
from games.selectors.study import count_text
from games.services.locking import LockedGame, lock
from games.services.thread import new_posts
from mafia_site import outbox

JOB = "count-posts"


def _is_voting(locked: LockedGame) -> bool:
    game, phase = locked.game, locked.phase
    is_day = phase.kind == "day" and phase.status == Phase.Status.OPEN and not phase.stage
    return is_day and game.status == Game.Status.RUNNING and "posted" in game.setup.vote.ballots


def _today(locked: LockedGame) -> QuerySet[Post]:
    return Post.objects.filter(game=locked.game, channel=THREAD, phase=locked.phase)


def _last(locked: LockedGame) -> Post | None:
    """A count is the only notice with a title."""
    counts = _today(locked).filter(kind=Post.Kind.NOTICE).exclude(title="")
    return counts.only("number", "at").order_by("-number").first()


def _post_after(locked: LockedGame, posts: int) -> None:
    """Post the count if players have written this many posts since the last."""
    last, game = _last(locked), locked.game
    since = _today(locked).filter(kind=Post.Kind.PLAYER, number__gt=last.number if last else 0)
    if since.count() < posts or not (counted := count.running(Viewer(game, None))):
        return
    title = _("Vote count, %s") % locked.phase_name
    new_posts.add_post(
        locked,
        THREAD,
        kind=Post.Kind.NOTICE,
        title=title,
        source=count_text.markdown(counted, title, game.url),
        plain="",
        html=render_to_string("games/customs/count_post.html", {"count": counted, "url": game.url}),
    )
    locked.touch(TALK)


def after_a_post(locked: LockedGame) -> None:
    if locked.game.count_after_posts and _is_voting(locked):
        _post_after(locked, locked.game.count_after_posts)


def post_if_new(locked: LockedGame) -> None:
    if (locked.game.count_after_posts or locked.game.count_after) and _is_voting(locked):
        _post_after(locked, 1)


def queue_next(locked: LockedGame) -> None:
    """Timed counts fall at whole multiples of the gap, from the start of the day."""
    game, phase = locked.game, locked.phase
    if game.count_after and _is_voting(locked):
        passed = (locked.now - phase.opened_at) // game.count_after
        due = phase.opened_at + (passed + 1) * game.count_after
        outbox.queue(JOB, {"game": game.pk, "phase": phase.serial}, after=due)


def on_time(game_id: int, serial: int) -> None:
    with lock(game_id) as locked:
        gap, phase = locked.game.count_after, locked.phase
        if not gap or phase.serial != serial:
            return
        was_due, last = locked.now - (locked.now - phase.opened_at) % gap, _last(locked)
        if was_due > (last.at if last else phase.opened_at):
            post_if_new(locked)
        queue_next(locked)
