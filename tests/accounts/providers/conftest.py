import pytest

from tests.accounts.providers import town_hall


@pytest.fixture(scope="session")
def issuer(tmp_path_factory):
    with town_hall.running(tmp_path_factory.mktemp("provider"), "http://testserver") as address:
        yield address


@pytest.fixture
def _town_hall(issuer, settings):
    settings.SIGN_IN_PROVIDERS = town_hall.at(issuer)


@pytest.fixture
def as_bram(_town_hall, client):
    """He has no password."""
    town_hall.joins(client, "bram")
    return client
