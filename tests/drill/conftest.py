import pytest

from tests.drill.stacks import STACKS


@pytest.fixture(params=STACKS)
def kind(request):
    return request.param


@pytest.fixture
def stack(kind, tmp_path):
    with STACKS[kind](tmp_path) as stack:
        yield stack
