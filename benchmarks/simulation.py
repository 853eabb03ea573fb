"""Games a second on one core, against `mafia` 1.0.0 from PyPI: `python -m benchmarks.simulation`.

Both play 11 town against 2 goons under the `uniform` policy. That package goes into a temporary
virtualenv, where this same file drives it. Our engine checks for victory after every phase, so the
package is timed both with its own check and without it.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

TOWN, GOONS = 11, 2
RIVAL = "mafia==1.0.0"
ROUNDS, OUR_GAMES, RIVAL_GAMES = 7, 1000, 50
TARGET = 10


def ours(seed: int) -> tuple[float, float]:
    """Games a CPU second, and the town's share of them."""
    from games import setups, simulation
    from games.engine import Cast, Casting

    setup = setups.load(setups.builtin_source("classic")).build()
    cast = Cast((Casting("town", "vanilla"),) * TOWN + (Casting("mafia", "vanilla"),) * GOONS)
    began = time.process_time()
    results = simulation.run(simulation.Trial(setup, cast, "uniform", str(seed)), OUR_GAMES)
    return OUR_GAMES / (time.process_time() - began), results.wins["town"] / OUR_GAMES


def rival(seed: int, *, checks: bool) -> tuple[float, float]:
    import mafia

    rng, wins = random.Random(seed), 0
    began = time.process_time()
    for _ in range(RIVAL_GAMES):
        game = mafia.Game(seed=rng.random())
        town, mob = game.add_faction(mafia.Town()), game.add_faction(mafia.Mafia("Mafia"))
        living = [game.add_player(f"T{n}", mafia.Villager(town)) for n in range(TOWN)]
        goons = [game.add_player(f"G{n}", mafia.Goon(mob)) for n in range(GOONS)]
        living += goons
        game.begin()
        phase = mafia.Day(1)
        # Its mafia need a majority. Stopping at parity makes its games as short as ours.
        while 0 < 2 * len(goons) < len(living):
            if isinstance(phase, mafia.Day):
                drawn = rng.choice(living)
                for player in living:
                    phase.set_vote(player, drawn)
            else:
                drawn = rng.choice([player for player in living if player not in goons])
                phase.add_action(mafia.FactionAction(mob, mafia.Kill(rng.choice(goons), drawn)))
            game.resolve(phase)
            if checks:
                game.is_game_over()
            if drawn.alive:
                sys.exit(f"{RIVAL} did not carry out {phase}.")
            living, goons = ([p for p in each if p is not drawn] for each in (living, goons))
            phase = phase.next_phase()
        wins += not goons
    return RIVAL_GAMES / (time.process_time() - began), wins / RIVAL_GAMES


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        python = Path(folder, "bin", "python")
        install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", RIVAL]
        for command in ([sys.executable, "-m", "venv", folder], install):
            if subprocess.run(command).returncode:
                sys.exit(f"{RIVAL} could not be installed, so there is nothing to compare with.")
        # Turn about, so that a busy spell on the machine weighs on both alike.
        rounds = [
            [ours(seed), *json.loads(subprocess.check_output([python, "-I", __file__, str(seed)]))]
            for seed in range(ROUNDS)
        ]
    print(f"{TOWN} town against {GOONS} goons, by CPU time; the median of {ROUNDS} rounds")
    print(f"{'':34}games a second  town wins  ours is faster by")
    ratios = []
    for column, name in enumerate(["ours", RIVAL, f"{RIVAL}, no check of victory"]):
        rates, shares = zip(*(each[column] for each in rounds), strict=True)
        times = [each[0][0] / each[column][0] for each in rounds]
        ratios.append(median(times))
        faster = f"{median(times):.1f} ({min(times):.1f} to {max(times):.1f})" if column else ""
        print(f"{name:34}{median(rates):14.0f}{mean(shares):11.1%}  {faster}")
    if ratios[1] < TARGET:
        sys.exit(f"The target of {TARGET} times is missed.")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps([rival(int(sys.argv[1]), checks=checks) for checks in (True, False)]))
    else:
        main()
