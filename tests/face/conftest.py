import pytest

from tests.accounts.conftest import delivered
from tests.notices.conftest import push
from tests.table import Member

__all__ = ["delivered", "push"]


@pytest.fixture
def root(clock):
    return Member("Root", is_staff=True)
