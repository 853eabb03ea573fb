"""How long after its deadline a phase is published, over bot games on a running site."""

import json
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from tests.system.running import Site

GAMES = 5
TARGET_SECONDS = 2

LAGS = """
from games.models import Phase
phases = Phase.objects.exclude(published_at=None)
print([(phase.published_at - phase.deadline).total_seconds() for phase in phases])
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.start()
        with ThreadPoolExecutor(GAMES) as pool:
            list(pool.map(lambda _: site.practice("--wait", players=12), range(GAMES)))
        lags = json.loads(site.evaluate(LAGS))
    print(f"{len(lags)} phases of {GAMES} games at once, embedded; seconds after the deadline:")
    print(f"least {min(lags):.2f}, median {statistics.median(lags):.2f}, most {max(lags):.2f}")
    if min(lags) < 0 or max(lags) > TARGET_SECONDS:
        sys.exit(f"The target is 0 to {TARGET_SECONDS} s.")


if __name__ == "__main__":
    main()
