import pytest

from tests.system.conftest import database_url, postgres, site

__all__ = ["database_url", "postgres", "site"]


@pytest.fixture
def folder(transactional_db, settings, tmp_path):
    """An empty site: the tests' database, which a restore replaces, and a new data folder."""
    settings.DATA_DIR = tmp_path / "here"
    settings.MEDIA_ROOT = settings.DATA_DIR / "uploads"
    settings.DATA_DIR.mkdir()
    return settings.DATA_DIR
