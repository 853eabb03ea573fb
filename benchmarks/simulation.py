"""Simulated games a second on one core, against `mafia` 1.0.0 from PyPI.

Both play 11 town against 2 goons under the `uniform` policy. Our engine checks for victory after
every phase, so the package is timed both with its own check and without it.
"""

import json
import subprocess
import time
from pathlib import Path
from statistics import mean, median

from benchmarks import QUICK
from benchmarks.environments import python_with
from benchmarks.table import Row
from games import setups, simulation
from games.engine import Cast, Casting

TOWN, GOONS = 11, 2
RIVAL = "mafia==1.0.0"
ROUNDS, GAMES = 1 if QUICK else 7, 1000
TARGET = 10


def ours(seed: int) -> tuple[float, float]:
    """Games a CPU second, and the town's share of them."""
    setup = setups.load(setups.builtin_source("classic")).build()
    cast = Cast((Casting("town", "vanilla"),) * TOWN + (Casting("mafia", "vanilla"),) * GOONS)
    began = time.process_time()
    results = simulation.run(simulation.Trial(setup, cast, "uniform", str(seed)), GAMES)
    return GAMES / (time.process_time() - began), results.wins["town"] / GAMES


def theirs(seed: int) -> list[tuple[float, float]]:
    """The same, with its check of victory and without."""
    command = [python_with(RIVAL), "-I", Path(__file__).with_name("simulation_rival.py")]
    return json.loads(subprocess.check_output([*command, *map(str, (seed, TOWN, GOONS))]))


def rows() -> list[Row]:
    # Turn about, so that a busy spell on the machine weighs on both alike.
    rounds = [[ours(seed), *theirs(seed)] for seed in range(ROUNDS)]

    def figures(column: int) -> str:
        rates, shares = zip(*(each[column] for each in rounds), strict=True)
        return f"{median(rates):,.0f} a CPU second, with {mean(shares):.0%} won by the town"

    checked, unchecked = (median(r[0][0] / r[column][0] for r in rounds) for column in (1, 2))
    return [
        Row(f"Simulated games of {TOWN} town against {GOONS} goons", figures(0)),
        Row(
            f"The same in `{RIVAL}`",
            f"{figures(1)}: ours is {checked:.1f} times as fast",
            f"at least {TARGET} times",
            checked >= TARGET,
        ),
        Row(
            "That, with no check of victory", f"{figures(2)}: ours is {unchecked:.1f} times as fast"
        ),
    ]
