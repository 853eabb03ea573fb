import pytest

from tests.safety.reporting import administrator
from tests.table import Member


@pytest.fixture
def root(clock):
    return administrator()


@pytest.fixture
def ada(clock):
    return Member("Ada")


@pytest.fixture
def bram(clock):
    return Member("Bram", email="bram@example.org", motto="A vile motto")
