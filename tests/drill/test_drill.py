"""Games are played over HTTP while the site is broken in every way that it must survive."""

import time

import pytest

from tests.drill import audit, faults
from tests.drill.drill import Drill
from tests.system.running import wait_for

PARTS = ("web", "clock", "jobs", "beat")
PHASE_SECONDS = 20  # A mail must outlive its worker's death, its lease and a second mishap.


@pytest.fixture(scope="module")
def columns():
    """Each stack's figures, printed at the end as the table of docs/faults.md."""
    stacks = {}
    yield stacks
    print(f"\n\n| | {' | '.join(stacks)} |\n|---|{'---|' * len(stacks)}")
    for label in next(iter(stacks.values()), ()):
        print(f"| {label} | {' | '.join(column[label] for column in stacks.values())} |")


def figures_of_faults(drill, played):
    def struck(*which):
        return audit.listed((drill.struck[fault.__name__] for fault in which), "; ")

    return {
        "Length of a phase; of the play": f"{PHASE_SECONDS} s; {played:.0f} s",
        "SIGKILL: web, clock, jobs, beat": audit.listed(drill.stack.deaths[p] for p in PARTS),
        "A second beat; the mail server refuses": struck(faults.run_two_beats, faults.refuse_mail),
        "Redis flushed; Redis stopped; PostgreSQL restarted": struck(
            faults.flush_redis, faults.stop_redis, faults.restart_postgresql
        ),
    }


def holds_its_promises(stack, evidence):
    assert stack.backstage(audit.broken, evidence) == {}
    assert stack.backstage(audit.unnoticed_plants, evidence) == []
    assert set(stack.deaths) == set(PARTS)


@pytest.mark.slow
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
def test_fifty_games_through_two_hundred_faults(stack, kind, columns):
    drill = Drill(stack, games=50, seconds=PHASE_SECONDS, members=48, threads=4, pause=0.2)
    weights, began = faults.WEIGHTS[kind], time.monotonic()

    with drill.crowd:
        while drill.struck.total() < 200:
            assert time.monotonic() - began < 1800
            drill.strike(drill.rng.choices(list(weights), list(weights.values()))[0])
            time.sleep(drill.rng.uniform(0.3, 1.3))
            drill.top_up()
        drill.see_every_game_move()
    played = time.monotonic() - began
    evidence = drill.settle(hurry=False)

    columns[kind.title()] = figures_of_faults(drill, played) | stack.backstage(
        audit.figures, evidence
    )
    holds_its_promises(stack, evidence)
    assert all(drill.struck[fault.__name__] for fault in weights)
    assert drill.has_taken("post", "vote", "order", "ruling")
    assert wait_for(stack.sites[0].is_healthy, "health")
