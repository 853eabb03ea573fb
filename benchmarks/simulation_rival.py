"""The other side of `simulation`. It runs in the rival package's own virtualenv."""

import json
import random
import sys
import time

import mafia

GAMES = 50


def play(seed: int, townies: int, mobsters: int, *, checks: bool) -> tuple[float, float]:
    """Games a CPU second, and the town's share of them."""
    rng, wins = random.Random(seed), 0
    began = time.process_time()
    for _ in range(GAMES):
        game = mafia.Game(seed=rng.random())
        town, mob = game.add_faction(mafia.Town()), game.add_faction(mafia.Mafia("Mafia"))
        living = [game.add_player(f"T{n}", mafia.Villager(town)) for n in range(townies)]
        goons = [game.add_player(f"G{n}", mafia.Goon(mob)) for n in range(mobsters)]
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
                sys.exit(f"The rival did not carry out {phase}.")
            living, goons = ([p for p in each if p is not drawn] for each in (living, goons))
            phase = phase.next_phase()
        wins += not goons
    return GAMES / (time.process_time() - began), wins / GAMES


if __name__ == "__main__":
    print(json.dumps([play(*map(int, sys.argv[1:]), checks=checks) for checks in (True, False)]))
