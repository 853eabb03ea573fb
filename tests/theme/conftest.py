import pytest

from tests.table import start_game
from tests.theme.writing import VILLAGE


@pytest.fixture
def village(clock):
    """Day 1 of a closed classic game, whose flips show characters."""
    table = start_game(clock, VILLAGE, "classic", switches=["closed"])
    table.mod.submits("theme/", flips="on")
    return table
