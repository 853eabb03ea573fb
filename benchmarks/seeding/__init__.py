"""Fills a site for a benchmark: a little through the services, and the rest by copying that.

This file needs no Django. The modules beside it run inside the site, as `scenes` describes.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypedDict

from benchmarks.table import require
from tests.system.running import CHECKOUT, Site, wait_for


class Player(TypedDict):
    cookie: str
    seat: str
    role: str  # as their card names it


class SeededGame(TypedDict):
    path: str
    phase: int
    posts: int
    living: list[str]  # seats
    speakers: list[Player]  # those who may post and vote today; the first posts the most
    watchers: list[str]  # the cookies of the other players, and of some spectators


def call(site: Site, function: str, **arguments: object) -> Any:
    """What a function of `scenes` gives, run against the site's database."""
    code = (
        "import json; from benchmarks.seeding import scenes; "
        f"print(json.dumps(scenes.{function}(**{arguments!r})))"
    )
    result = site.run("shell", "--no-imports", "--command", code, seconds=900)
    require(result.returncode == 0, result.stderr or f"Seeding ended with {result.returncode}.")
    return json.loads(result.stdout)


@contextmanager
def serving(scene: str, **arguments: object) -> Iterator[tuple[Site, Any]]:
    """`serve` with the embedded defaults and the floor, on a new site that this scene fills."""
    program = (sys.executable, "-m", "benchmarks.floor")
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, program, PYTHONPATH=str(CHECKOUT)) as site,
    ):
        migrated = site.run("migrate")
        require(migrated.returncode == 0, migrated.stderr)
        seeded = call(site, scene, **arguments)
        wait_for(site.start().is_healthy, "the first sweep")
        yield site, seeded
