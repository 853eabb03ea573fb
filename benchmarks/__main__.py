"""Run every benchmark, or those named, and print one table. Progress goes to standard error."""

import importlib
import multiprocessing
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor

from benchmarks.table import Row, Unmeasured, markdown

NAMES = [
    "throughput",
    "length",
    "home",
    "members",
    "rush",
    "due",
    "idle",
    "clock",
    "write_lock",
    "page",
    "reactions",
    "simulation",
    "bots",
    "crowded_night",
    "clues",
    "large_setups",
]


def rows_of(name: str) -> list[Row]:
    try:
        return [Row(*row) for row in importlib.import_module(f"benchmarks.{name}").rows()]
    except Exception as error:
        if not isinstance(error, Unmeasured):
            traceback.print_exc()
        cause = str(error).strip().rpartition("\n")[2] or type(error).__name__
        return [Row(f"`{name}`", f"not measured: {cause}", met=False)]


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)!r}. Choose from: {', '.join(NAMES)}.")
    rows = []
    for name in names or NAMES:
        print(f"== {name}", file=sys.stderr)
        began = time.monotonic()
        # A process each, since some set Django up for themselves.
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
            rows += process.submit(rows_of, name).result()
        print(f"   took {time.monotonic() - began:.0f} s", file=sys.stderr)
    print(markdown(rows))
    sys.exit(1 if any(row.met is False for row in rows) else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
