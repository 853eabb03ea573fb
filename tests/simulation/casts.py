from games import simulation
from games.engine import Cast
from games.setups.casts import read_casting
from tests.engine.playing import definition


def trial(setup_id, seats, policy="uniform", *, seed="0", switches=(), options=None):
    """`seats` is written {"town cop": 1, "mafia vanilla": 2}."""
    setup = definition(setup_id).build(switches, options)
    cast = [read_casting(setup, words.split(), "") for words, n in seats.items() for _ in range(n)]
    return simulation.Trial(setup, Cast(tuple(cast)), policy, seed)


def town_share(seats, policy, games):
    return simulation.run(trial("classic", seats, policy), games).wins["town"] / games
