"""Replace a seat's player. The newcomer inherits the seat, but nothing personal (C19)."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import ALL, LogLine, QueueItem, Seat, Tenure
from games.selectors.clock import game_time
from games.selectors.play import replacements
from games.services.clock import closing
from games.services.customs import pairs, pregame
from games.services.hosting import avoiding
from games.services.locking import Declined, LockedGame, locked_for
from games.services.moderating import log, queue
from games.services.notices import notifying
from games.services.thread import new_posts
from mafia_site.accounts.models import User
from mafia_site.accounts.notices import notify


def ask(viewer: Viewer, note: str) -> None:
    with locked_for(viewer) as locked:
        locked.require_running()
        if not locked.game.serving_moderators.exists():
            raise Declined(_("This game has no moderator. An administrator can step in."))
        queue.settle(locked, kind=QueueItem.Kind.REPLACEMENT, seat=locked.seat)
        queue.add(locked, QueueItem.Kind.REPLACEMENT, seat=locked.seat, text=note)
        locked.touch(locked.seat.key)


def stay(viewer: Viewer) -> None:
    with locked_for(viewer) as locked:
        queue.settle(locked, kind=QueueItem.Kind.REPLACEMENT, seat=locked.seat)
        locked.touch(locked.seat.key)


def hand_over(locked: LockedGame, seat: Seat, newcomer: User | None) -> list[User]:
    """End the tenure of the seat's one or two players, and give back who they were."""
    held = seat.tenures.filter(until=None)
    leavers = [each.user for each in held.select_related("user") if each.user]
    held.update(until=locked.now)
    Tenure.objects.create(seat=seat, user=newcomer, since=locked.now)
    return leavers


def start_afresh(locked: LockedGame, seat: Seat, *, is_bot: bool) -> None:
    """Clear what belonged to the seat's last player: prods, warnings, absence and requests."""
    seat.is_bot, seat.prodded_at, seat.is_shared = is_bot, None, False
    seat.handovers += 1  # which opens a new line to the moderators
    seat.save(update_fields=["is_bot", "prodded_at", "is_shared", "handovers"])
    pairs.close_channel(locked, seat, keep=False)
    pregame.set_owed(locked, seat, owed=locked.phase.is_pregame and not is_bot)
    locked.phase.ready_marks.filter(seat=seat).delete()
    seat.absences.filter(day=game_time.current_day(locked.game)).delete()
    # The lines stay in the log, but do not count against the next player.
    conduct = [LogLine.Kind.PROD, LogLine.Kind.WARNING]
    locked.game.log.filter(seat=seat, kind__in=conduct).update(seat=None)
    theirs = [QueueItem.Kind.DUE, QueueItem.Kind.REPLACEMENT, QueueItem.Kind.QUESTION]
    queue.settle(locked, seat=seat, kind__in=theirs)


def replace(viewer: Viewer, key: str, newcomer: User | None, reason: str, *, seen: str) -> None:
    """Give a seat to `newcomer`, or to a bot if that is None."""
    with log.moderating(viewer, seen) as locked:
        game, seat = locked.game, locked.game.roster[key]
        if newcomer and (why_not := replacements.why_not(game, newcomer)):
            raise Declined(why_not)
        if newcomer is None and seat.is_bot:
            raise Declined(_("A bot already plays that seat."))
        leavers = hand_over(locked, seat, newcomer)
        start_afresh(locked, seat, is_bot=newcomer is None)
        game.wants_replacement = False

        names = {"seat": seat.name, "new": newcomer.username if newcomer else _("A bot")}
        text = _("%(new)s takes over %(seat)s's seat, with its name, role and vote.") % names
        log.write(locked, LogLine.Kind.PEOPLE, text, reason, seat=seat)
        new_posts.notice(
            locked, _("%(seat)s has a new player.") % names if game.anonymous else text
        )
        title = {"game": game.title}
        for leaver in leavers:
            notifying.to_member(locked, leaver, _("You have been replaced in %(game)s.") % title)
        if newcomer:
            game.signups.filter(user=newcomer).delete()
            path = reverse("catch_up", args=[game.slug])
            notify(newcomer, _("You have a seat in %(game)s. Catch up here.") % title, path)
            avoiding.tell_of(locked, newcomer)
        closing.queue_work(locked)
        locked.touch(ALL)
