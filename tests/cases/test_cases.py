from pathlib import Path

import pytest

from games import scenarios

CASES = [
    pytest.param(scenario, id=f"{path.stem}: {scenario.title}")
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for scenario in scenarios.read_file(path)
]


@pytest.mark.parametrize("scenario", CASES)
def test_the_case_goes_as_it_expects(scenario):
    outcome = scenarios.play(scenario, explain=True)

    assert scenario.expect
    assert scenarios.mismatches(scenario, outcome) == [], "\n".join(
        scenarios.account(scenario, outcome)
    )
