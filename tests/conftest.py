import gc
import shutil

import pytest
from django.core.cache import cache
from django.db import connection
from hypothesis import HealthCheck, settings

from tests.migrated import migrated_database

pytest_plugins = ["tests.staleness", "tests.table"]

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def django_db_setup(request):
    if connection.vendor != "sqlite":
        return request.getfixturevalue("django_db_setup")  # pytest-django's own
    database = connection.settings_dict
    database["NAME"] = shutil.copy(migrated_database(), database["TEST"]["NAME"])
    return None


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        asks = {"db", "transactional_db"} & {*item.fixturenames}
        if asks or item.get_closest_marker("django_db"):
            item.add_marker("database")
    yield
    # The longest go first, lest one be left running alone at the end.
    items.sort(key=lambda item: item.path.parent.name not in {"drill", "secrecy", "system"})


def pytest_collection_finish():
    """What has been imported stays to the end, so the collector need not keep walking it."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which --no-skips forbids.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
