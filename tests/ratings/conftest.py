import pytest

from tests.ratings.playing import play
from tests.snapshots import snapshotted
from tests.table import Member


@pytest.fixture
@snapshotted
def town_won(clock):
    """Bram was the mafia, against Ada, Cleo, Dov and Eve."""
    return play(clock, "town")


@pytest.fixture
def root(db):
    return Member("Root", is_staff=True)
