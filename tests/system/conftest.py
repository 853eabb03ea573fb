"""A site, and real Redis and PostgreSQL servers, for the tests that ask."""

import pytest

from tests.system.running import Site
from tests.system.servers import Postgres, Redis


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def redis_url(tmp_path):
    with Redis(tmp_path) as server:
        yield server.url


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def database_url(postgres):
    return postgres.new_database()
