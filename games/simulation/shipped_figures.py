"""The simulator's figures for the built-in setups, worked out ahead so that no page waits for them.

`python -m games.simulation.shipped_figures` writes them anew.
"""

import json
from functools import cache
from pathlib import Path

from games import setups
from games.simulation.many_games import Trial, play

FILE = Path(__file__).with_suffix(".json")
GAMES, POLICY = 400, "informed"


def name(setup: str, cast: str, players: int) -> str:
    return f"{setup}/{cast}/{players}"


@cache
def stored() -> dict[str, dict[str, int]]:
    """Each team's wins in `GAMES` games, by the `name` of what was played."""
    return dict(json.loads(FILE.read_text()))


def trials() -> dict[str, Trial]:
    found = {}
    for setup in setups.shipped_ids():
        definition = setups.load(setups.builtin_source(setup))
        for cast, plan in definition.casts.items():
            rules = definition.build(plan.switches)
            for players in range(plan.min_players, plan.max_players + 1):
                found[name(setup, cast, players)] = Trial(rules, plan.cast(players), POLICY)
    return found


def wins(trial: Trial) -> dict[str, int]:
    return play(trial, range(GAMES)).wins_by_team()


def main() -> None:
    lines = [f"{json.dumps(key)}: {json.dumps(wins(trial))}" for key, trial in trials().items()]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
