"""With nobody at a page, beat alone carries a game of bots to its end."""

import re
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.migrated import migrated
from tests.system.running import Site, wait_for


def published(site):
    with closing(sqlite3.connect(site.data / "site.sqlite3")) as database:
        return database.execute("SELECT count(published_at) FROM games_phase").fetchone()[0]


def plays_a_game_to_its_end(site):
    site.start()

    lines = site.practice("--wait")

    assert re.fullmatch("winner: (terran-protoss|zerg|hybrids|draw)", lines[-1])
    assert site.get(lines[0]).status == 200
    assert site.is_healthy()
    assert site.stop() == 0
    assert not re.search("WARNING|ERROR|Traceback", site.output), site.output


@pytest.mark.slow
def test_on_the_embedded_defaults(site):
    plays_a_game_to_its_end(migrated(site))

    assert len(list((site.data / "queue").rglob("*"))) < 10


@pytest.mark.slow
def test_on_redis_and_postgresql(tmp_path, redis_url, database_url):
    with Site(tmp_path, REDIS_URL=redis_url, DATABASE_URL=database_url) as site:
        plays_a_game_to_its_end(site)

    assert not {"site.sqlite3", "queue", "cache"} & {path.name for path in site.data.iterdir()}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["stopped", "killed"])
@pytest.mark.slow
def test_a_restart_carries_on_a_game(site, ending):
    migrated(site).start()
    site.practice(phase_seconds=3)
    site.stop(ending)
    before = published(site)

    site.start()

    assert wait_for(lambda: published(site) > before, "a phase to close")
