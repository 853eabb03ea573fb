"""A reviewer learns the cast and nothing more, and nobody else learns anything."""

import pytest

from tests.secrecy.reviews import reviews
from tests.secrecy.worlds import World, assert_none, differences, record

pytestmark = pytest.mark.usefixtures("_outputs")

NEW = ("cast_review", "signup_thread", "share_seat", "answer_partner")
READS = ("game", "rules", "home", "studio", "profiles", "api_game", "api_perspective")


def wanted(route, method):
    is_read = method == "GET" and route.name in READS and "handle" not in route.parameters
    return is_read or route.name in (*NEW, "export_data")


def everything(route, method):
    return wanted(route, method) or (method == "GET" and route.is_in_a_game)


@pytest.mark.parametrize(
    ("viewers", "routes"),
    [
        pytest.param(["reviewer"], wanted, marks=pytest.mark.slow),
        pytest.param(["invited", "member", "visitor"], wanted, marks=pytest.mark.slow),
        pytest.param(["reviewer"], everything, marks=pytest.mark.soak),
    ],
)
def test_a_review_tells_only_the_cast_and_only_to_its_reviewers(clock, viewers, routes):
    def look(scene, who, moment):
        def tried(route, method):  # Accepting would make the invited a reviewer.
            return routes(route, method) and (who, route.name) != ("invited", "cast_review")

        return scene.sweep(tried) | {"warning": scene.ask("GET", f"{scene.url}review/")}

    first, faults, secrets = record(reviews, World(clock, viewers), look)
    twin, more, others = record(reviews, World(clock, viewers, is_twin=True), look)

    assert secrets[-1][0] != others[-1][0], "The deals must differ."
    assert_none([*differences(first, twin), *faults, *more])
