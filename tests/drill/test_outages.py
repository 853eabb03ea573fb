"""Real outages of more than 30 seconds, on both stacks (C17)."""

import time
from contextlib import contextmanager
from datetime import timedelta

import pytest

from tests.drill import staging
from tests.drill.clients import REFUSED, TAKEN
from tests.drill.drill import Drill
from tests.drill.stacks import STACKS
from tests.system.running import wait_for

pytestmark = pytest.mark.soak

OUTAGE, LONG, SHORT = 35, 20, 3  # seconds: both deadlines fall in the outage


@pytest.fixture(scope="module")
def drill(request, tmp_path_factory):
    with STACKS[request.param](tmp_path_factory.mktemp("outages")) as stack:
        yield Drill(stack, games=0, seconds=0)


@contextmanager
def site_killed(stack):
    stack.crash()
    yield
    stack.start()


@contextmanager
def frozen(processes):
    assert processes
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def web_frozen(stack):
    return frozen(stack.processes(web=True))


def workers_frozen(stack):
    return frozen(stack.processes(web=False))


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


def postgresql_stopped(stack):
    return stopped(stack.postgres)


def redis_stopped(stack):
    return stopped(stack.redis)


def on_both(*causes):
    return [(kind, cause) for kind in STACKS for cause in causes]


def phases_once_moved(drill, game):
    def moved():
        time.sleep(0.2)
        return len(phases := drill.stack.backstage(staging.phases, game)) > 1 and phases

    return wait_for(moved, "a close", 120)


def drawn_form(drill):
    """A new game, and a member with its composer open. It starts once the site is well."""
    wait_for(lambda: all(site.is_healthy() for site in drill.stack.sites), "health")
    game = drill.stack.backstage(staging.start, LONG)
    drill.top_up()
    member = drill.browser(drill.crowd.games[game][0])
    return game, member, member.forms(game)["send"][0]


@pytest.mark.parametrize(
    ("drill", "cause"),
    [*on_both(site_killed, web_frozen), ("production", postgresql_stopped)],
    indirect=["drill"],
    scope="module",
)
def test_time_that_players_lost_is_given_back_and_no_phase_is_rushed(drill, cause):
    stack = drill.stack
    drill.settle(hurry=True)
    game, member, form = drawn_form(drill)
    [before] = stack.backstage(staging.phases, game)
    quick = stack.backstage(staging.start, SHORT)

    with cause(stack):
        down = time.time()
        time.sleep(OUTAGE)
        up = time.time()
    wait_for(lambda: member.post(game, form).status == 200, "an answer")

    assert member.ledger[-1].outcome == TAKEN
    assert "The site was down for" in member.request(f"/games/{game}/")[1]
    after = stack.backstage(staging.phases, game)[0]
    assert after["deadline"] - before["deadline"] >= timedelta(seconds=OUTAGE)
    for phase in phases_once_moved(drill, quick)[:-1]:
        assert not down < phase["deadline"].timestamp() < up
        assert phase["published_at"] - phase["opened_at"] >= timedelta(seconds=SHORT)


@pytest.mark.parametrize(
    ("drill", "cause"),
    [*on_both(workers_frozen), ("production", redis_stopped)],
    indirect=["drill"],
    scope="module",
)
def test_without_workers_a_deadline_holds_and_its_phase_closes_late(drill, cause):
    drill.settle(hurry=True)  # A worker frozen in mid-write would hold SQLite's lock.
    game, member, form = drawn_form(drill)
    wait_for(lambda: not drill.stack.backstage(staging.jobs_left, False), "an idle outbox")

    with cause(drill.stack):
        in_time = member.post(game, form)
        time.sleep(OUTAGE)
        late = member.post(game, form)
        healthy = drill.stack.sites[0].is_healthy()
    closed, opened, *_ = phases_once_moved(drill, game)

    assert (in_time.outcome, late.outcome, healthy) == (TAKEN, REFUSED, False)
    assert closed["deadline"] - closed["opened_at"] == timedelta(seconds=LONG)
    assert opened["deadline"] - closed["published_at"] == timedelta(seconds=LONG)


@pytest.mark.parametrize("drill", STACKS, indirect=True, scope="module")
def test_a_game_that_cannot_close_is_set_aside_and_its_moderator_told(drill):
    backstage, moderator = drill.stack.backstage, drill.browser(staging.MODERATOR)
    broken = backstage(staging.start, SHORT)
    backstage(staging.damage, broken)
    sound = backstage(staging.start, SHORT)

    wait_for(lambda: backstage(staging.phases, broken)[-1]["status"] == "paused", "a pause")

    assert phases_once_moved(drill, sound)
    assert moderator.request("/notices/")[1].count("is stuck, and needs you") == 1
