"""How long after its deadline a phase is published, over bot games on a running site."""

import json
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor

from benchmarks.table import Row
from tests.system.running import Site

GAMES = 5
TARGET_SECONDS = 2

LAGS = """
from games.models import Phase
phases = Phase.objects.exclude(published_at=None)
print([(phase.published_at - phase.deadline).total_seconds() for phase in phases])
"""


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.start()
        with ThreadPoolExecutor(GAMES) as pool:
            list(pool.map(lambda _: site.practice("--wait", players=12), range(GAMES)))
        lags = json.loads(site.evaluate(LAGS))
    return [
        Row(
            f"From deadline to publication, over {len(lags)} phases of {GAMES} bot games at once",
            f"median {statistics.median(lags):.2f} s, most {max(lags):.2f} s",
            f"0 to {TARGET_SECONDS} s",
            min(lags) >= 0 and max(lags) <= TARGET_SECONDS,
        )
    ]
