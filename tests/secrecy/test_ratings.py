"""Ratings and the member list tell nothing of a running game, a private one or a hidden rating."""

import pytest

from tests.secrecy.ratings import rated
from tests.secrecy.worlds import assert_none, leaks

ROUTES = ("leaderboard", "season", "about_ratings", "members", "member", "admin_ratings")


@pytest.mark.slow
@pytest.mark.usefixtures("_outputs")
def test_ratings_look_the_same_whatever_the_secrets(clock):
    def look(scene, who, moment):
        seen = scene.sweep(lambda route, method: method == "GET" and route.name in ROUTES)
        assert "1527" in seen["GET /leaderboard/seasons/1/ "].body
        return seen

    assert_none(leaks(clock, rated, ["player", "visitor", "staff"], look))
