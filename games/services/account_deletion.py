"""A member deletes their account, and every game that they had a part in carries on."""

from contextlib import suppress

from django.db.models import Q
from django.utils.translation import gettext as _

from games import access, remembered
from games.models import Game, Moderator, Picture, Post, QueueItem, Seat
from games.selectors import pictures
from games.selectors.log import mark
from games.services import (
    closing,
    notices,
    queue,
    replacing,
    signups,
    staffing,
    stand_ins,
    starting,
    timing,
)
from games.services.table import Declined, Table, locked
from mafia_site.accounts.deletion import former_member
from mafia_site.accounts.models import User


def let_go(user: User) -> None:
    theirs = Q(pk__in=access.games_of(user).values("pk")) | Q(host=user)
    live = Game.objects.filter(theirs, status__in=Game.LIVE).order_by("pk")
    for game_id in live.values_list("pk", flat=True):
        _restart_the_clock(game_id, user)
        with locked(game_id) as table:
            if table.game.status in Game.LIVE:
                _leave(table, user)
    _sign_over(user)
    remembered.VALUES.forget()  # Other processes forget their name within a minute.


def _others(game: Game, user: User) -> list[User]:
    """The moderators who stay, longest serving first. The banned can do nothing for a game."""
    staying = game.serving_moderators.filter(user__is_active=True).exclude(user=user)
    return [each.user for each in staying.select_related("user")]


def _restart_the_clock(game_id: int, user: User) -> None:
    """The last moderator must not leave a game that only a moderator could set going."""
    with locked(game_id) as table:
        viewer = access.identify(table.game, user)
        if not viewer.moderates or table.game.phase is None or _others(table.game, user):
            return
        why = _("Its last moderator is leaving.")
        for release in (timing.unlock_orders, timing.resume):
            with suppress(Declined):  # there was nothing to release
                release(viewer, why, seen=mark(viewer))


def _leave(table: Table, user: User) -> None:
    game, others = table.game, _others(table.game, user)
    found = access.identify(game, user)
    if found.moderates:
        staffing.stand_down(table, user)
    if found.hosts and others and not game.host_plays:
        staffing.make_host(table, others[0])
    signups.drop(table, user)

    if game.status == Game.Status.SIGNUP:
        has_nobody = not others and (game.host is None or game.host == user)
        if has_nobody and game.signups_close_at is None and not game.starts_when_full:
            starting.call_off(table, _("Its host has left the site, and nobody else can start it."))
        return
    if found.seat:
        _vacate(table, found.seat, user)
    if (found.seat or found.moderates) and not others:
        for seat in stand_ins.vacant(game):
            _give_to_a_bot(table, seat)


def _vacate(table: Table, seat: Seat, user: User) -> None:
    """Only the moderators hear of it, and alike whether the seat is alive or has a role to play."""
    seat.tenures.filter(user=user, until=None).update(user=None)
    text = _("Its player has deleted their account. Until you fill the seat, nobody plays it.")
    queue.settle(table, kind=QueueItem.Kind.REPLACEMENT, seat=seat)
    queue.add(table, QueueItem.Kind.REPLACEMENT, seat=seat, text=text)
    notices.to_moderators(table, _("A seat in %s needs a new player.") % table.game.title)
    table.touch(seat.key)


def _give_to_a_bot(table: Table, seat: Seat) -> None:
    if table.game.anonymous:
        stand_ins.call(table)
        return
    replacing.start_afresh(table, seat, is_bot=True)
    text = _("A bot takes over %s's seat, with its name, role and vote.") % seat.name
    staffing.announce(table, text)
    closing.queue_work(table)


def _sign_over(user: User) -> None:
    """What stands under a seat needs no account. The rest would lose its author, or be deleted."""
    posts, moderated = Post.objects.filter(author=user), Moderator.objects.filter(user=user)
    if not (moderated.exists() or posts.filter(seat=None).exists()):
        return
    former = former_member()
    # A picture is shown only while it has the same author as the post that first showed it.
    for picture in Picture.objects.filter(author=user):
        if not pictures.posts_showing(picture).filter(author=user).exclude(seat=None).exists():
            Picture.objects.filter(pk=picture.pk).update(author=former)
    posts.filter(seat=None).update(author=former, form_token="")
    # Players keep their lines to the moderators for as long as the game has ever had one.
    for each in moderated.select_related("game"):
        until = each.until or each.game.ended_at or each.since
        moderated.filter(pk=each.pk).update(user=former, until=until)
