"""Act on an item from the moderators' queue page."""

from django.utils.translation import gettext as _

from games import engine, markup
from games.access import Viewer
from games.models import LogLine, QueueItem, line_of
from games.selectors.moderating import queue as queue_of
from games.selectors.play import replacements
from games.services.locking import Declined, LockedGame
from games.services.moderating import conduct, log, queue, rulings
from games.services.play import attendance
from games.services.thread import posting

Kind = QueueItem.Kind


def handle(viewer: Viewer, number: int, action: str, text: str) -> None:
    with log.moderating(viewer) as locked:
        items = locked.game.queue.select_related("seat", "post", "phase")
        item = items.filter(number=number, settled_at=None).first()
        if item is None:
            raise Declined(_("This has been dealt with already, or has been withdrawn."))
        if action == "dismiss":
            about = _("Dismissed: %s") % queue_of.headline(locked.viewer, item)
            if not item.is_passed_on:  # Whoever was reported can read the log after the game.
                log.write(locked, LogLine.Kind.PEOPLE, about, text, seat=item.seat)
        elif action == "prod" and item.seat:
            attendance.prod(locked, item.seat, item.text)
        elif not text:
            raise Declined(_("Write a few words in the box first."))
        else:
            _answer(locked, item, action, text)
        queue.settle(locked, number=number)


def _answer(locked: LockedGame, item: QueueItem, action: str, text: str) -> None:
    if action == "hide" and item.post:
        conduct.hide(locked, item.post, text)
    elif item.post and replacements.author_has_left(item.post):
        raise Declined(_("Whoever wrote this has left the game, so it was not sent."))
    elif action == "warn" and item.seat:
        conduct.warn(locked, item.seat, text)
    elif action == "reply" and item.seat:
        key = line_of(item.seat.key, item.seat.handovers)
        line = next(each for each in locked.viewer.channels if each.key == key)
        try:
            parsed = markup.parse(text, locked.game.names, votes=False)
        except markup.PostError as error:
            raise Declined(str(error)) from None
        posting.write(locked, line, parsed, posting.Draft(text, locked.phase.serial))
    elif action == "tell" and item.seat and item.kind == Kind.MANUAL:
        rulings.apply(locked, engine.Tell(item.seat.key, f"{item.text}: {text}"), item.text)
    else:
        raise Declined(_("That cannot be done with this item."))
