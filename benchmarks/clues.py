"""How many players each clue fits, in 15-seat games: `python -m benchmarks.clues`."""

import os
import random
from collections import Counter

import django

from games.clues import choose_clue
from tests.clues.profiles import cast

GAMES, NIGHTS = 300, 6


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mafia_site.settings")
    django.setup()
    living_fits: Counter[int] = Counter()
    all_fits: Counter[int] = Counter()
    sources: Counter[str] = Counter()
    for seed in range(GAMES):
        rng = random.Random(seed)
        profiles = cast(rng)
        living, used = list(profiles), []
        for _night in range(NIGHTS):
            killer, victim = rng.sample(living, 2)
            living.remove(victim)
            clue = choose_clue(killer, profiles, suspects=living, used=used, rng=rng)
            used.append(clue.key)
            living_fits[len(set(clue.fits) & set(living))] += 1
            all_fits[len(clue.fits)] += 1
            sources[clue.source] += 1
            living.remove(rng.choice(living))  # The day's execution.
    total = sources.total()
    print(f"{total} clues in {GAMES} games. Players fitted, the killer included:")
    print("players  among the living  among all 15")
    for count in sorted(living_fits | all_fits):
        print(f"{count:7}  {living_fits[count] / total:16.1%}  {all_fits[count] / total:12.1%}")
    print(", ".join(f"{source} {count / total:.0%}" for source, count in sources.most_common()))


if __name__ == "__main__":
    main()
