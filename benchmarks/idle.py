"""What the embedded site costs while nobody plays, and how soon it answers. Linux only (PSS)."""

import tempfile
import time
from statistics import median

from benchmarks import QUICK
from benchmarks.load.wrk import cpu_seconds
from benchmarks.table import Row, require
from tests.system.running import Site, wait_for

STARTS, SECONDS = (1, 5) if QUICK else (5, 30)
TARGET_SECONDS, TARGET_MB, TARGET_PERCENT = 3, 300, 5


def seconds_to_answer(site: Site) -> float:
    site.stop()
    began = time.monotonic()
    require(site.start().get("/").status == 200, "The home page did not answer.")
    return time.monotonic() - began


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.start()
        start = median(seconds_to_answer(site) for _ in range(STARTS))
        wait_for(site.is_healthy, "the first sweep")
        before = cpu_seconds(site)
        time.sleep(SECONDS)
        cpu = 100 * (cpu_seconds(site) - before) / SECONDS
        sizes = [process.memory_full_info().pss / 1e6 for process in site.processes()]
    return [
        Row(
            "`mafia-site serve` on an existing site, to the home page",
            f"{start:.1f} s",
            f"within {TARGET_SECONDS} s",
            start <= TARGET_SECONDS,
        ),
        Row(
            f"An idle site's memory: the summed PSS of {len(sizes)} processes",
            f"{sum(sizes):.0f} MB",
            f"under {TARGET_MB} MB",
            sum(sizes) < TARGET_MB,
        ),
        Row(
            f"An idle site's CPU, over {SECONDS} s",
            f"{cpu:.1f}% of a core",
            f"under {TARGET_PERCENT}%",
            cpu < TARGET_PERCENT,
        ),
    ]
