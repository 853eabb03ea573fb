"""How many players each clue fits, in 15-seat games."""

import os
import random
from collections import Counter

import django

from benchmarks.table import Row
from games.clues import choose_clue
from tests.clues.profiles import cast

GAMES, NIGHTS = 300, 6


def rows() -> list[Row]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mafia_site.settings")
    django.setup()
    living_fits: Counter[int] = Counter()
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
            sources[clue.source] += 1
            living.remove(rng.choice(living))  # The day's execution.
    total = sources.total()
    fits = (f"{count}: {times / total:.1%}" for count, times in sorted(living_fits.items()))
    shares = (f"{source} {times / total:.0%}" for source, times in sources.most_common())
    return [
        Row(f"Living players whom a clue fits, the killer included, of {total:,}", "; ".join(fits)),
        Row("Where those clues come from", ", ".join(shares)),
    ]
