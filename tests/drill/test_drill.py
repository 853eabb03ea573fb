"""Games are played over HTTP while the site is broken in every way that it must survive."""

import time
from pprint import pprint

import pytest

from tests.drill import audit, faults
from tests.drill.drill import Drill
from tests.system.running import wait_for

PARTS = {"web", "clock", "jobs", "beat"}
# SQLite has one writer. A clock that never rests would leave the clients and the mail no turn.
PHASE_SECONDS = {"embedded": 15, "production": 8}


def holds_its_promises(stack, evidence):
    assert stack.backstage(audit.broken, evidence) == {}
    assert stack.backstage(audit.unnoticed_plants, evidence) == []
    assert set(stack.deaths) == PARTS


def test_each_fault_once(stack, kind):
    drill = Drill(stack, games=3, seconds=2)

    with drill.crowd:
        drill.play_until(lambda: drill.strike(faults.refuse_mail), "a mail to refuse")
        drill.strike(faults.run_two_beats)
        for child in stack.children():
            stack.kill(child)
            time.sleep(0.2)
        if kind == "production":
            for fault in (faults.flush_redis, faults.stop_redis, faults.restart_postgresql):
                drill.strike(fault)
        mended = time.time()
        drill.play_until(
            lambda: drill.has_taken("vote", "order") and drill.has_taken("post", since=mended),
            "a vote, an order and a new post",
        )
        drill.see_every_game_move()

    holds_its_promises(stack, drill.settle(hurry=True))


@pytest.mark.soak
def test_fifty_games_through_two_hundred_faults(stack, kind):
    drill = Drill(stack, games=50, seconds=PHASE_SECONDS[kind], members=48, threads=4, pause=0.2)
    weights, began = faults.WEIGHTS[kind], time.monotonic()

    with drill.crowd:
        while drill.struck.total() < 200:
            assert time.monotonic() - began < 1800
            drill.strike(drill.rng.choices(list(weights), list(weights.values()))[0])
            time.sleep(drill.rng.uniform(0.3, 1.7))
            drill.top_up()
        drill.see_every_game_move()
    played = time.monotonic() - began
    evidence = drill.settle(hurry=False)

    figures = {"seconds": round(played), "faults": drill.struck, "deaths": stack.deaths}
    pprint(figures | stack.backstage(audit.figures, evidence), sort_dicts=False)
    holds_its_promises(stack, evidence)
    assert all(drill.struck[fault.__name__] for fault in weights)
    assert drill.has_taken("post", "vote", "order", "ruling")
    assert wait_for(stack.sites[0].is_healthy, "health")
