import secrets

import pytest
from django.middleware import csrf

from tests.secrecy.looking import TOKENS
from tests.secrecy.worlds import enrol


@pytest.fixture(autouse=True)
def _site(clock, settings, monkeypatch):
    """A site with mail and members, whose random tokens come out alike in both games."""
    settings.MAIL_ENABLED, settings.SITE_URL = True, "http://testserver"
    monkeypatch.setattr(secrets, "choice", TOKENS.choice)
    monkeypatch.setattr(secrets, "token_bytes", lambda length=32: TOKENS.randbytes(length or 32))
    # Not from TOKENS: a cache filled in the first game alone may have drawn from it on the way.
    monkeypatch.setattr(csrf, "get_random_string", lambda length, **_: "m" * length)
    TOKENS.seed("the site")
    enrol()
