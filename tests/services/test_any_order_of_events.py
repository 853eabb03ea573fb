"""Orders, closes, pauses, rulings, replacements and undo, interleaved at random."""

import random
from contextlib import ExitStack, suppress
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games import access, bots, engine
from games.models import MODS, Tenure
from games.selectors import log
from games.selectors.afterwards import replay
from games.selectors.moderating import undoing
from games.services import orders, posting, replacing, rulings, timing, undo
from games.services.table import Declined
from tests.table import MAGE_GUILD, STARCRAFT, START, start_game

seeds = st.integers(0, 10_000)
seats = st.integers(1, 8).map(str)
running = precondition(lambda self: not self.table.game.is_over)
RULINGS = [
    engine.Kill,
    engine.Modkill,
    engine.Revive,
    lambda seat: engine.SetFate(seat, "dies"),
    lambda seat: engine.SetFate(seat, "survives"),
    lambda seat: engine.Tell(seat, "Boo"),
]


class Week(RuleBasedStateMachine):
    def __init__(self, clock):
        super().__init__()
        self.clock, self.posts, self.newcomers = clock, 0, 0
        self.cleanup = ExitStack()
        self.cleanup.enter_context(transaction.atomic())
        clock.move_to(START)

    def teardown(self):
        transaction.set_rollback(True)
        self.cleanup.close()

    @initialize(guild=st.booleans(), secret=seeds, hold=st.sampled_from([None, timedelta(hours=1)]))
    def deal(self, guild, secret, hold):
        cast, setup = (MAGE_GUILD, "mage-guild") if guild else (STARCRAFT, "starcraft")
        self.table = start_game(self.clock, cast, setup, secret=str(secret), review_hold=hold)

    def moderate(self, service, *args, **kwargs):
        mod = self.table.mod.viewer
        service(mod, *args, **kwargs, seen=log.mark(mod))

    def holder(self, key):
        game = self.table.game
        return access.identify(game, Tenure.objects.get(seat=game.roster[key], until=None).user)

    @running
    @rule(seed=seeds)
    def some_players_act(self, seed):
        rng = random.Random(seed)
        for key in rng.sample(list(self.table.game.roster), 5):
            me, serial = self.holder(key), self.table.serial
            with suppress(Declined):
                if order := bots.next_order(me.perspective, me.offers, rng):
                    orders.give(me, order, phase=serial)
                if ballot := bots.ballot(me.perspective, rng):
                    posting.vote(me, ballot.option, phase=serial)

    @running
    @rule()
    def the_phase_closes(self):
        if self.table.phase.status == "paused":
            self.moderate(timing.resume, "")
        else:
            self.table.close()

    @running
    @rule(before=st.integers(0, 10**10), away=st.integers(1, 10**6))
    def a_pause_loses_no_second(self, before, away):
        self.clock.run(microseconds=before)
        phase = self.table.phase
        if phase.status == "open" and not self.table.game.is_over:
            left = phase.deadline - timezone.now()
            self.moderate(timing.pause, "")
            self.clock.run(seconds=away)
            self.moderate(timing.resume, "")
            assert self.table.serial == phase.serial
            assert self.table.phase.deadline - timezone.now() == left

    @running
    @rule(seat=seats, ruling=st.sampled_from(RULINGS))
    def a_ruling(self, seat, ruling):
        with suppress(Declined):
            self.moderate(rulings.rule, ruling(seat), "A slip")

    @running
    @rule(seat=seats)
    def a_replacement_sees_what_the_leaver_saw(self, seat):
        leaver, self.newcomers = self.holder(seat), self.newcomers + 1
        newcomer = self.table.member(f"Newcomer {self.newcomers}")
        self.moderate(replacing.replace, seat, newcomer.user, "Vanished")
        assert newcomer.viewer.perspective == leaver.perspective
        assert access.identify(self.table.game, leaver.user).seat is None

    @running
    @rule(unlock=st.booleans())
    def an_undo(self, unlock):
        with suppress(Declined):
            self.moderate(undo.undo, "Oops", unlock=unlock, time=timedelta(hours=1))

    @precondition(lambda self: not self.table.game.is_over and undoing.last_closed(self.table.game))
    @rule()
    def undo_and_close_again_gives_the_same_outcome(self):
        if self.table.phase.status == "review":
            self.table.close()
        if self.table.game.is_over:
            return
        closed, opened = undoing.last_closed(self.table.game), self.table.phase.opening_state
        told = self.told(closed)
        self.moderate(undo.undo, "Oops", unlock=False, time=None)
        self.moderate(timing.resume, "")
        if self.table.phase.status == "review":
            self.table.close()
        assert self.table.phase.opening_state == opened
        assert self.told(closed) == told

    def told(self, phase):
        events = phase.events.filter(at_close=True, void=False).exclude(audience=MODS)
        return list(events.values_list("audience", "text"))

    @invariant()
    def the_record_rebuilds_the_state_and_no_post_is_lost(self):
        game = self.table.game
        assert replay.rebuild(game) == game.state
        assert game.failures == 0
        unfinished = game.phases.exclude(status__in=["published", "void"])
        assert list(unfinished) == ([] if game.is_over else [game.phase])
        assert game.posts.count() >= self.posts
        self.posts = game.posts.count()

    @precondition(lambda self: self.table.game.is_over)
    @rule()
    def once_over_it_stays_over(self):
        with pytest.raises(Declined):
            self.moderate(undo.undo, "Oops", unlock=False, time=None)


@pytest.mark.parametrize("weeks", [4, pytest.param(150, marks=pytest.mark.soak)])
def test_the_promises_hold_whatever_happens_in_whatever_order(clock, weeks):
    chosen = settings(max_examples=weeks, stateful_step_count=20)
    run_state_machine_as_test(lambda: Week(clock), settings=chosen)
