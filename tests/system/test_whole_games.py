"""With nobody at a page, beat alone carries a game of bots to its end."""

import re
import signal
import subprocess
import sys

import pytest

from tests.system.running import CHECKOUT, Site, wait_for

COUNT_PUBLISHED = (
    "from games.models import Phase; print(Phase.objects.exclude(published_at=None).count())"
)


def plays_a_game_to_its_end(site):
    site.start()

    lines = site.practice("--wait")

    assert re.fullmatch(r"winner: \w+", lines[-1])
    assert site.get(lines[0]).status == 200
    assert site.is_healthy()
    assert site.stop() == 0
    assert not re.search("WARNING|ERROR|Traceback", site.output), site.output


def test_on_the_embedded_defaults(site):
    plays_a_game_to_its_end(site)

    assert len(list((site.data / "queue").rglob("*"))) < 10


def test_on_redis_and_postgresql(tmp_path, redis_url, database_url):
    with Site(tmp_path, REDIS_URL=redis_url, DATABASE_URL=database_url) as site:
        plays_a_game_to_its_end(site)

    assert not {"site.sqlite3", "queue", "cache"} & {path.name for path in site.data.iterdir()}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["stopped", "killed"])
def test_a_restart_carries_on_a_game(site, ending):
    site.start()
    site.practice(phase_seconds=3)
    site.stop(ending)
    before = int(site.evaluate(COUNT_PUBLISHED))

    site.start()

    assert wait_for(lambda: int(site.evaluate(COUNT_PUBLISHED)) > before, "a phase to close")


@pytest.mark.parametrize(
    "folders",
    [
        "services/test_races.py services/test_sweep.py studying/test_search.py site/test_outbox.py",
        pytest.param("services views writing studying", marks=pytest.mark.soak),
        pytest.param("accounts afterwards api notifications studio", marks=pytest.mark.soak),
    ],
)
def test_the_site_s_tests_pass_on_postgresql_too(tmp_path, database_url, folders):
    tests = [f"tests/{folder}" for folder in folders.split()]

    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--no-skips", "-p", "no:cacheprovider", *tests],
        cwd=CHECKOUT,
        env=Site(tmp_path, DATABASE_URL=database_url).variables,
        capture_output=True,
        text=True,
        timeout=900,
    )

    assert result.returncode == 0, result.stdout + result.stderr
