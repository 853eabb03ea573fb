"""Unannounced bots, which play vacant seats in an anonymous game that has no moderator.

An alias that became a bot just as a member left the site would reveal whose it was. So a stand-in
has no badge and never posts: it only gives orders, casts private ballots and marks itself ready.
"""

import random
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from games import bots
from games.access import Viewer
from games.models import Game, Seat, Tenure
from games.services.locking import Declined, LockedGame, lock
from games.services.play import orders
from mafia_site import outbox

JOB = "stand-ins"
LONGEST_WAIT = timedelta(hours=1)


def vacant(game: Game) -> list[Seat]:
    """The seats whose players have deleted their accounts, or are banned."""
    held = Tenure.objects.filter(seat__game=game, seat__is_bot=False, until=None)
    empty = held.exclude(seat__in=held.filter(user__is_active=True).values("seat"))
    return [game.roster[str(n)] for n in sorted({*empty.values_list("seat__number", flat=True)})]


def call(locked: LockedGame) -> None:
    """Schedule the stand-ins' next turn.

    It is delayed, because a phase that ended early just as a member left would also reveal their
    alias.
    """
    wait = min(LONGEST_WAIT, locked.game.day_length / 3, locked.game.night_length / 3)
    outbox.queue(JOB, {"game": locked.game.pk}, after=locked.now + wait)


def play(game_id: int) -> None:
    with lock(game_id) as locked:
        game = locked.game
        moderated = game.serving_moderators.filter(user__is_active=True).exists()
        if game.status != Game.Status.RUNNING or moderated or not vacant(game):
            return
        call(locked)
        with suppress(Declined):
            locked.require_open(locked.phase.serial)
            for seat in vacant(game):
                if (
                    not locked.phase.is_pregame
                    and not locked.phase.ready_marks.filter(seat=seat).exists()
                ):
                    _take_turn(locked, seat)


def _take_turn(locked: LockedGame, seat: Seat) -> None:
    game = locked.game
    rng = random.Random(f"{game.secret}/bot/{locked.phase.serial}/{seat.key}")
    while not locked.phase.orders_locked and not game.is_over:
        me = locked.viewer = Viewer(game, None, seat=seat)
        order = bots.next_order(me.perspective, me.offers, rng)
        if order is None or not orders.play(locked, order):
            own, ballot = me.perspective.own, bots.ballot(me.perspective, rng)
            if own and ballot and "private" in own.ballots and not own.ballot:
                orders.play(locked, replace(ballot, posted=False))
            break
    if not game.is_over:
        orders.set_ready(locked, seat.key)
