import tomllib
from pathlib import Path

import pytest

from games import setups
from games.setups.warnings import warnings

POISON = Path(__file__).parents[1] / "engine/mechanics/poison/setup.toml"


@pytest.mark.parametrize(("lasts", "doubted"), [(1, [("traits", "silenced")]), (2, [])])
def test_a_silence_that_ends_before_the_vote_is_warned_of(lasts, doubted):
    silence = 'what = ["post", "ballot"]\nlasts = '
    source = setups.builtin_source("mage-guild").replace(f"{silence}2", f"{silence}{lasts}")

    found = warnings(setups.load(source), tomllib.loads(source))

    assert [doubt.path for doubt in found] == doubted


@pytest.mark.parametrize(
    ("cure", "doubted"), [("", [("traits", "locked-up")]), ('"locked-up", ', [])]
)
def test_a_limit_that_nothing_counts_is_warned_of(cure, doubted):
    source = POISON.read_text(encoding="utf-8").replace("stopped_by = [", f"stopped_by = [{cure}")
    source = source.replace('kind = "block",', 'kind = "block", uses = 1,')

    found = warnings(setups.load(source), tomllib.loads(source))

    assert [doubt.path for doubt in found] == doubted
