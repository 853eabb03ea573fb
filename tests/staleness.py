"""Whatever the site would use again in a test is worked out afresh too, and must be the same.

So a change that forgets to touch someone who can see it fails the test that makes it.
"""

import time
from contextlib import contextmanager

import pytest

from games.live import counters, game_cache
from mafia_site.face import current
from mafia_site.templatetags.kept import DRAWINGS


class Stale(AssertionError):
    pass


def forget():
    game_cache.VALUES.forget()
    counters._counters.cache_clear()


@contextmanager
def unchecked():
    """As on a real site."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(game_cache.VALUES, "recall", _recall)
        patch.setattr(game_cache.VALUES, "find", _find)
        yield


_recall, _find = game_cache.VALUES.recall, game_cache.VALUES.find


def _checked(slot, version, make, size):
    fresh = make()
    held = _recall(slot, version, lambda: fresh, size)
    if held != fresh:
        raise Stale(f"{slot} has changed unannounced:\nwas {held}\nnow {fresh}")
    return held


@pytest.fixture(autouse=True)
def _checked_memory(request, monkeypatch):
    forget()
    if "live_server" not in request.fixturenames:  # whose threads race with the test
        monkeypatch.setattr(game_cache.VALUES, "recall", _checked)
        monkeypatch.setattr(game_cache.VALUES, "find", lambda _slot: None)


@pytest.fixture(autouse=True)
def _standard_face(monkeypatch):
    """A test's site starts with no face of its own, and reads it again only on saving it.

    Otherwise a count of queries would depend on when a second happened to run out.
    """
    monkeypatch.setattr(current, "_copy", current._Copy(current.Face(), time.monotonic()))
    monkeypatch.setattr(current, "FRESH_SECONDS", float("inf"))


@pytest.fixture
def real_memory(_checked_memory):
    DRAWINGS.forget()
    with unchecked():
        yield
