"""Lock a game for one change, and record which audiences the change affects."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import access, serialising
from games.access import Viewer
from games.engine import State
from games.models import ALL, MODS, TALK, Game, Phase, Seat
from games.narration import Narrator
from games.selectors.clock import game_time
from mafia_site.accounts.models import User
from mafia_site.embedded.write_queue import in_turn
from mafia_site.web import arrivals


class Declined(Exception):
    """A change was refused. The message gives the reason, in words for whoever asked."""


class LockedGame:
    def __init__(self, game: Game, now: datetime) -> None:
        self.game = game
        self.now = now
        self.viewer = Viewer(game, None)
        self.touched: set[str] = set()
        self.has_moved = False

    @property
    def user(self) -> User | None:
        return self.viewer.user

    @property
    def phase(self) -> Phase:
        if self.game.phase is None:
            raise Declined(_("This game has not started."))
        return self.game.phase

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.game.setup, self.game.names)

    @property
    def phase_name(self) -> str:
        return game_time.phase_name(self.game, self.phase)

    @property
    def seat(self) -> Seat:
        """The seat of whoever asked for the change."""
        if self.viewer.seat is None:
            raise Declined(_("You no longer hold a seat in this game."))
        return self.viewer.seat

    def set_state(self, state: State) -> None:
        self.game.stored_state = serialising.dump_state(state)
        self.game.state = state
        self.has_moved = True

    def touch(self, *audiences: str) -> None:
        """Note that these audiences can see a change, so that their pages and cached values
        refresh.

        Naming too wide an audience leaks that something happened. Leaving one out leaves its pages
        stale.
        """
        self.touched.update(audiences)

    def require_running(self) -> None:
        if self.game.status != Game.Status.RUNNING:
            raise Declined(_("This game is over."))

    def require_open(self, serial: int) -> None:
        """Decline unless `serial`, the phase that a form names, is current and running
        (C15, C17).
        """
        self.require_running()
        phase = self.phase
        if serial != phase.serial:
            drawn = self.game.phases.filter(serial=serial).first()
            raise Declined(
                _("%(then)s has ended, so this was not sent. It is now %(now)s.")
                % {
                    "then": self.narrator.phase(drawn.turn) if drawn else _("That phase"),
                    "now": self.phase_name,
                }
            )
        if phase.status == Phase.Status.PAUSED:
            raise Declined(_("The game is paused, so this was not sent."))
        if phase.status != Phase.Status.OPEN or self.now >= phase.deadline:
            raise Declined(
                _("%(phase)s has ended: this came after the deadline, and was not sent.")
                % {"phase": self.phase_name}
            )


def _read_locked(game_id: int) -> Game:
    """Plain SQL takes half the ORM's time here, and on SQLite every other writer is waiting."""
    locking = "" if connection.vendor == "sqlite" else "FOR NO KEY UPDATE"
    for game in Game.objects.raw(f"SELECT * FROM games_game WHERE id = %s {locking}", [game_id]):
        # Not a join, which after waiting for the lock would give the phase as it was before.
        if game.phase_id:
            [game.phase] = Phase.objects.raw(
                "SELECT * FROM games_phase WHERE id = %s", [game.phase_id]
            )
        return game
    raise Game.DoesNotExist


@contextmanager
def lock(game_id: int) -> Iterator[LockedGame]:
    """Lock a game for one transaction, and save it afterwards if it was touched or its state set.

    `LockedGame.now` is read only once the lock is held.
    """
    with in_turn(), transaction.atomic():
        game = _read_locked(game_id)
        locked, was_due, was_set = (
            LockedGame(game, timezone.now()),
            game.due_at,
            game.deadline_set_at,
        )
        yield locked
        # Unless `lost_time` has set these fields itself.
        if game.due_at != was_due and game.deadline_set_at == was_set:
            game.deadline_set_at, game.set_back = locked.now, None
        if locked.touched == {TALK}:
            _stamp(game, TALK)
            game.save(update_fields=["pulses", "stamps", *["stored_state"] * locked.has_moved])
        elif locked.touched or locked.has_moved:
            _stamp(game, *locked.touched, MODS)  # The moderators see everything.
            game.save()
        # Every open page is about to poll, so cache the game now. This must not depend on which
        # seats were also touched, or response times would reveal it.
        if TALK in locked.touched and ALL not in locked.touched:
            transaction.on_commit(lambda: access.share(game))


def _stamp(game: Game, *audiences: str) -> None:
    for audience in set(audiences):
        game.pulses[audience] = game.pulses.get(audience, 0) + 1
        game.stamps[audience] = os.urandom(6).hex()


@contextmanager
def locked_for(viewer: Viewer) -> Iterator[LockedGame]:
    """Like `lock`, and identifies the viewer again under the lock, in case they were just
    replaced.
    """
    with lock(viewer.game.pk) as locked:
        locked.viewer = access.identify(locked.game, viewer.user)
        arrived, due = arrivals.of_this_form(), locked.game.due_at
        if arrived and due and arrived < due <= locked.now:
            locked.now = arrived  # The form came in time, however long it has waited (C15).
        yield locked
