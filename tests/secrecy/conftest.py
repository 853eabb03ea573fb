import secrets

import pytest

from tests.secrecy.looking import TOKENS
from tests.secrecy.worlds import enrol


@pytest.fixture(autouse=True)
def _site(clock, settings, monkeypatch):
    """A site with mail and members, whose random tokens come out alike in both games."""
    settings.MAIL_ENABLED, settings.SITE_URL = True, "http://testserver"
    monkeypatch.setattr(secrets, "choice", TOKENS.choice)
    monkeypatch.setattr(secrets, "token_bytes", lambda length=32: TOKENS.randbytes(length or 32))
    TOKENS.seed("the site")
    enrol()
