"""What the embedded site costs while nobody plays, and how soon it answers. Linux only (PSS)."""

import sys
import tempfile
import time

from tests.system.running import Site, wait_for

SECONDS = 30


def seconds_to_answer(site: Site) -> float:
    began = time.monotonic()
    assert site.start().get("/").status == 200
    return time.monotonic() - began


def cpu_seconds(site: Site) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in site.processes())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        first = seconds_to_answer(site)
        site.stop()
        again = seconds_to_answer(site)
        wait_for(site.is_healthy, "the first sweep")
        before = cpu_seconds(site)
        time.sleep(SECONDS)
        cpu = 100 * (cpu_seconds(site) - before) / SECONDS
        sizes = [process.memory_full_info().pss for process in site.processes()]
    print(f"First page of a new site: {first:.1f} s")
    figures = [
        ("First page of an existing site", again, 3, "s"),
        (f"Summed PSS of {len(sizes)} processes", sum(sizes) / 1e6, 300, "MB"),
        (f"CPU over {SECONDS} s", cpu, 5, "% of a core"),
    ]
    for name, value, target, unit in figures:
        print(f"{name}: {value:.1f} {unit} (target: under {target})")
    if any(value >= target for _, value, target, _ in figures):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
