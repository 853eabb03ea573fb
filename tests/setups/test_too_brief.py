import tomllib

import pytest

from games import setups
from games.setups.warnings import warnings


@pytest.mark.parametrize(("lasts", "doubted"), [(1, [("traits", "silenced")]), (2, [])])
def test_a_silence_that_ends_before_the_vote_is_warned_of(lasts, doubted):
    silence = 'what = ["post", "ballot"]\nlasts = '
    source = setups.builtin_source("mage-guild").replace(f"{silence}2", f"{silence}{lasts}")

    found = warnings(setups.load(source), tomllib.loads(source))

    assert [doubt.path for doubt in found] == doubted
