"""Keep a member's games going when they are banned or delete their account."""

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from games import access
from games.models import ALL, Game, QueueItem, Seat
from games.services.clock import closing, timing
from games.services.customs import pairs
from games.services.hosting import signups, staffing, starting
from games.services.locking import LockedGame, lock
from games.services.moderating import queue
from games.services.notices import notifying
from games.services.play import replacing, stand_ins
from mafia_site.accounts.models import User
from mafia_site.accounts.notices import notify_all


def let_go(user: User, *, banned: bool) -> None:
    """Take a member out of their live games.

    A banned player keeps their seat until it is filled, since the ban may be lifted.
    """
    theirs = Q(pk__in=access.games_of(user).values("pk")) | Q(host=user)
    live = Game.objects.filter(theirs, status__in=Game.LIVE).order_by("pk")
    if banned:
        live = live.exclude(pace=Game.Pace.PRACTICE)  # Nobody else waits on a practice game.
    for game_id in live.values_list("pk", flat=True):
        with lock(game_id) as locked:
            if locked.game.status in Game.LIVE:
                _leave(locked, user, banned=banned)


def take_back(user: User) -> None:
    """After a ban is lifted, cancel the requests to replace the member in seats still theirs."""
    for game in staffing.running_games_of(user):
        with lock(game.pk) as locked:
            if seat := access.identify(locked.game, user).seat:
                queue.settle(locked, kind=QueueItem.Kind.REPLACEMENT, seat=seat)
                text = _("The ban on %s is lifted, and they have their seat back.") % user.username
                staffing.queue_account_news(locked, seat, text)
                locked.touch(seat.key)


def _leave(locked: LockedGame, user: User, *, banned: bool) -> None:
    game, others = locked.game, _others(locked.game, user)
    found = access.identify(game, user)
    why = _("Its player has deleted their account.")
    if banned:
        why = _("%s has been banned from the site.") % user.username
    if found.moderates:
        staffing.stand_down(locked, user)
        notifying.to_member(locked, user, _("You no longer moderate %s.") % game.title)
        if banned and others and game.phase:
            staffing.queue_account_news(locked, None, why)
    if found.hosts:
        game.host = None
        locked.touch(ALL)
        if others and not game.host_plays:
            staffing.make_host(locked, others[0])
    signups.drop(locked, user)

    starts_itself = not game.is_queued and (game.signups_close_at or game.starts_when_full)
    can_start = others or game.host or starts_itself
    if game.status == Game.Status.SIGNUP and not can_start:
        starting.call_off(locked, _("Its host has left the site, and nobody else can start it."))
        return
    if found.moderates and not others:
        _run_unmoderated(locked)
    if found.seat and found.seat.is_shared and not banned:
        pairs.part(locked, found.seat, user, _("A member"))
    elif found.seat:
        if not banned:
            found.seat.tenures.filter(user=user, until=None).update(user=None)
        _ask_for_a_player(locked, found.seat, why)
    if (found.seat or found.moderates) and not others:
        for seat in stand_ins.vacant(game):
            _give_to_a_bot(locked, seat)


def _others(game: Game, user: User) -> list[User]:
    """The serving moderators other than `user`, longest serving first. Banned ones are left out."""
    staying = game.serving_moderators.filter(user__is_active=True).exclude(user=user)
    return [each.user for each in staying.select_related("user")]


def _run_unmoderated(locked: LockedGame) -> None:
    """When the last moderator leaves, lift any pause or lock that only they could, and say so."""
    game = locked.game
    text = _("%s has no moderator now, and runs by itself.") % game.title
    if game.phase:
        game.wants_replacement = False  # Nobody is left to seat a volunteer.
        timing.release(locked, _("Its last moderator has left."))
        notifying.to_players(locked, text)
    else:
        joined = game.signups.exclude(user=None).values_list("user", flat=True)
        notify_all(list(joined), text, game.get_absolute_url())
    if game.pace != Game.Pace.PRACTICE:  # An administrator can step in.
        staff = User.objects.administrators().values_list("pk", flat=True)
        notify_all(list(staff), text, reverse("admin_games"))


def _ask_for_a_player(locked: LockedGame, seat: Seat, why: str) -> None:
    """Ask the moderators to fill a seat.

    Only they are told, and in the same way whether or not the seat is alive or has abilities.
    """
    rest = _("Until you fill the seat, nobody plays it.")
    if seat not in stand_ins.vacant(locked.game):
        rest = _("The seat's other player plays on.")
    text = f"{why} {rest}"
    queue.settle(locked, kind=QueueItem.Kind.REPLACEMENT, seat=seat)
    queue.add(locked, QueueItem.Kind.REPLACEMENT, seat=seat, text=text)
    locked.touch(seat.key)


def _give_to_a_bot(locked: LockedGame, seat: Seat) -> None:
    if locked.game.anonymous:
        stand_ins.call(locked)
        return
    # A banned player stays on record as having seen the seat's secrets (C19).
    if seat.tenures.filter(until=None, user__isnull=False).exists():
        for user in replacing.hand_over(locked, seat, None):
            notifying.to_member(
                locked, user, _("A bot has taken your seat in %s.") % locked.game.title
            )
    replacing.start_afresh(locked, seat, is_bot=True)
    text = _("A bot takes over %s's seat, with its name, role and vote.") % seat.name
    staffing.announce(locked, text)
    closing.queue_work(locked)
