"""Two people in one seat, once the game has started (C25)."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import ALL, LogLine, Seat, Tenure, side_channels
from games.models.side_channels import PAIR, SideChannel
from games.selectors.play import replacements
from games.services import limits
from games.services.hosting import avoiding
from games.services.locking import Declined, LockedGame
from games.services.moderating import log
from games.services.notices import notifying
from games.services.thread import new_posts
from mafia_site.accounts.models import User
from mafia_site.accounts.notices import notify


def _channels(locked: LockedGame, seat: Seat) -> list[SideChannel]:
    return [each for each in side_channels.of(locked.game, PAIR) if each.shared_seat == seat.key]


def open_channel(locked: LockedGame, seat: Seat) -> None:
    """Give a new pair a channel of their own. They cannot read an earlier pair's."""
    earlier = _channels(locked, seat)
    close_channel(locked, seat, keep=False)
    key = f"{PAIR}:{seat.key}:{len(earlier)}"
    side_channels.put(locked.game, SideChannel(key, (seat.key,)))


def close_channel(locked: LockedGame, seat: Seat, *, keep: bool) -> None:
    """With `keep`, the seat's remaining player can still read it."""
    for each in _channels(locked, seat):
        seats = each.seats if keep else ()
        side_channels.put(locked.game, each._replace(seats=seats, is_closed=True))
    locked.touch(seat.key)


def add(viewer: Viewer, key: str, partner: User, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        game, seat = locked.game, locked.game.roster[key]
        holder = seat.tenures.filter(until=None, user__isnull=False).first()
        if seat.is_shared:
            raise Declined(_("Two people hold that seat already."))
        if holder is None or holder.user is None:
            raise Declined(_("No member plays that seat. Give it a player first."))
        if why_not := replacements.why_not(game, partner):
            raise Declined(why_not)
        limits.PAIRINGS.require_below(len(side_channels.of(game, PAIR)))
        Tenure.objects.create(seat=seat, user=partner, is_second=True, since=locked.now)
        seat.is_shared = True
        seat.handovers += 1  # What its first player told the moderators stays private (C19).
        seat.save(update_fields=["is_shared", "handovers"])
        open_channel(locked, seat)
        game.signups.filter(user=partner).delete()

        text = _("%(name)s now shares %(seat)s's seat.") % {"name": partner, "seat": seat.name}
        _announce(locked, seat, text)
        notifying.to_member(locked, holder.user, f"{game.title}: {text}")
        path = reverse("catch_up", args=[game.slug])
        notify(partner, _("You share a seat in %s. Catch up here.") % game.title, path)
        avoiding.tell_of(locked, partner)


def remove(viewer: Viewer, key: str, leaver: User, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        seat = locked.game.roster[key]
        if not (seat.is_shared and seat.tenures.filter(user=leaver, until=None).exists()):
            raise Declined(_("%s does not share that seat.") % leaver.username)
        part(locked, seat, leaver, leaver.username)
        notifying.to_member(locked, leaver, _("You have left your seat in %s.") % locked.game.title)


def part(locked: LockedGame, seat: Seat, leaver: User, name: str) -> None:
    """One of the two leaves, and the other plays on alone. `name` is what the log calls them."""
    seat.tenures.filter(user=leaver, until=None).update(until=locked.now)
    seat.tenures.filter(until=None).update(is_second=False)
    seat.is_shared = False
    seat.save(update_fields=["is_shared"])
    close_channel(locked, seat, keep=True)
    text = _("%(name)s has left %(seat)s's seat, which has one player again.")
    _announce(locked, seat, text % {"name": name, "seat": seat.name})


def _announce(locked: LockedGame, seat: Seat, text: str) -> None:
    """In an anonymous game, only the moderators know which seats are shared."""
    log.write(locked, LogLine.Kind.PEOPLE, text, seat=seat)
    if not locked.game.anonymous:
        new_posts.notice(locked, text)
        locked.touch(ALL)
