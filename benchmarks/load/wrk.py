"""Requests a second, by wrk. Loads take turns, so that a busy spell weighs on all alike."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any, Protocol

import psutil

from benchmarks import QUICK
from benchmarks.load.messages import HOST, Reply
from benchmarks.table import require

CONNECTIONS = 8
ROUNDS, SECONDS = (2, 1) if QUICK else (5, 2)
GZIP_PADDING = 100  # The most bytes that Django adds, at random.


class Server(Protocol):
    port: int

    def processes(self) -> list[psutil.Process]: ...


@dataclass
class Load:
    server: Server
    requests: Sequence[bytes]  # sent in turn, over and over
    sample: Reply  # already found to be right; every reply must have its status and its size
    sent: int = 0
    answered: int = 0


def require_wrk() -> None:
    require(shutil.which("wrk"), "wrk is not installed (on Debian: apt install wrk).")


def rates(loads: Mapping[str, Load]) -> dict[str, float]:
    """Each load's median over the rounds."""
    rounds = [[_run(name, load) for name, load in loads.items()] for _ in range(ROUNDS)]
    medians = {}
    for name, runs in zip(loads, zip(*rounds, strict=True), strict=True):
        each, cpu = zip(*runs, strict=True)
        medians[name] = median(each)
        spread = f"{median(each):8.1f} a second ({min(each):.0f} to {max(each):.0f})"
        print(f"   {name:22}{1000 * median(cpu):8.2f} ms of CPU {spread}", file=sys.stderr)
    return medians


def _run(name: str, load: Load) -> tuple[float, float]:
    """Requests a second, and the server's CPU seconds for each."""
    before = _cpu_at_rest(load.server)
    run = _wrk(load)
    cpu = _cpu_at_rest(load.server) - before
    require(not run["wrong"], f"{name}: {run['wrong']} wrong replies, such as {run['example']}.")
    require(not run["lost"], f"{name}: {run['lost']} requests were lost.")
    require(run["replies"], f"{name}: no reply came in {SECONDS} s.")
    load.sent += run["sent"]
    load.answered += run["replies"]
    # Those under way at the end are half done, on average. Leaving them out would wrong the slow.
    return (run["replies"] + CONNECTIONS / 2) / run["seconds"], cpu / run["sent"]


def _wrk(load: Load) -> Any:
    size = len(load.sample.body)
    leeway = size // 20 + GZIP_PADDING * load.sample.is_compressed
    with tempfile.NamedTemporaryFile() as file:
        file.write(b"\0".join(load.requests))
        file.flush()
        command = [
            *("wrk", "--threads", 1, "--connections", CONNECTIONS, "--duration", SECONDS),
            *("--timeout", 30, "--script", Path(__file__).with_suffix(".lua")),
            f"http://{HOST}:{load.server.port}",
            *("--", file.name, load.sent, load.sample.status, size - leeway, size + leeway),
        ]
        output = subprocess.check_output([str(each) for each in command], text=True)
    return json.loads(output.splitlines()[-1])


def _cpu_at_rest(server: Server) -> float:
    """Its CPU seconds so far, once it has finished what wrk left under way."""
    processes, last = server.processes(), -1.0
    for _ in range(200):
        used = sum(sum(process.cpu_times()[:2]) for process in processes)
        if used - last < 0.015:
            break
        last = used
        time.sleep(0.05)
    return used
