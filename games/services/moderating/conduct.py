"""Moderating players' conduct: flags, warnings, hidden posts, notes and table rules."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import ALL, MODS, LogLine, Post, QueueItem, Seat
from games.selectors.hosting import summary
from games.selectors.play import replacements
from games.services.customs import count_posts
from games.services.locking import Declined, LockedGame, locked_for
from games.services.moderating import log, queue
from games.services.notices import notifying
from games.services.play import attendance
from games.services.thread import new_posts, posting


def flag(viewer: Viewer, post: Post, reason: str) -> None:
    with locked_for(viewer) as locked:
        locked.require_running()
        if not locked.game.serving_moderators.exists():
            raise Declined(_("This game has no moderator to report it to."))
        if locked.game.queue.filter(post=post, raised_by=locked.user, settled_at=None).exists():
            return
        text = _("%(name)s reports it: %(reason)s") % {"name": locked.seat.name, "reason": reason}
        queue.add(locked, QueueItem.Kind.FLAG, seat=post.seat, post=post, text=text)


def warn(locked: LockedGame, seat: Seat, text: str) -> None:
    attendance.write_to(locked, seat, _("A warning from the moderators: %s") % text)
    notifying.of_a_message(locked, seat)
    log.write(locked, LogLine.Kind.WARNING, _("Warned %s.") % seat.name, text, seat=seat)


def give_warning(viewer: Viewer, key: str, text: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        warn(locked, locked.game.roster[key], text)


def hide(locked: LockedGame, post: Post, reason: str, *, hidden: bool = True) -> None:
    """Hide or restore a post. Moderators can still read it, and a vote in it still stands (C12)."""
    post.refresh_from_db()
    if post.hidden == hidden:
        return
    post.hidden = hidden
    new_posts.save_changed(locked, post)
    where = next(each.name for each in locked.viewer.channels if each.key == post.channel)
    text = (
        _("Hid post %(number)d (%(where)s).")
        if hidden
        else _("Restored post %(number)d (%(where)s).")
    )
    log.write(locked, LogLine.Kind.POST, text % {"number": post.number, "where": where}, reason)
    if hidden and post.seat and not (locked.game.is_over or replacements.author_has_left(post)):
        told = _("Your post %(number)d has been hidden. The reason: %(reason)s")
        attendance.write_to(locked, post.seat, told % {"number": post.number, "reason": reason})
        notifying.of_a_message(locked, post.seat)
    queue.settle(locked, kind=QueueItem.Kind.FLAG, post=post)
    locked.touch(*posting.readers(locked.game, post.channel))


def set_hidden(viewer: Viewer, post: Post, reason: str, *, hidden: bool) -> None:
    # Not `log.moderating`, which needs a running game: posts can be hidden after the end too.
    with locked_for(viewer) as locked:
        log.require_moderator(locked)
        hide(locked, post, reason, hidden=hidden)


def keep_notes(viewer: Viewer, key: str, notes: str, *, were: str) -> None:
    with log.moderating(viewer) as locked:
        seat = locked.game.roster[key]
        if seat.notes not in (were, notes):
            raise Declined(_("Another moderator has changed these notes to: %s") % seat.notes)
        seat.notes = notes
        seat.save(update_fields=["notes"])
        locked.touch(MODS)


def set_rules(viewer: Viewer, settings: Mapping[str, Any], *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        game = locked.game
        before, phrases, spectators = summary.terms(game), game.forbidden_phrases, game.spectators
        for field, value in settings.items():
            setattr(game, field, value)
        changed = summary.changes(before, summary.terms(game))
        if phrases != game.forbidden_phrases:
            changed = f"{changed} {_('The forbidden phrases are on the rules page.')}".strip()
        if changed:
            text = _("The table rules have changed. %s") % changed
            log.write(locked, LogLine.Kind.PEOPLE, text)
            new_posts.notice(locked, text)
            attendance.queue_prods(locked)
            count_posts.queue_next(locked)
        locked.touch(ALL if changed or spectators != game.spectators else MODS)
