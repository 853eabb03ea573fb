"""An avoid list tells others nothing, and its owner nothing new. Nor do refusals or award votes."""

import pytest

from games.selectors.afterwards import awards
from tests.afterwards.endings import VILLAGE, end
from tests.hosting.test_avoid_list import avoids, confirms
from tests.secrecy.worlds import ADDRESS, World, assert_none, differences, record
from tests.table import open_signups, start_game

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("_outputs")]

NEW = ("avoid_list", "join", "join_anyway", "share_seat", "refuse", "awards", "export_data")
READS = ("member", "admin_member", "notices", "story", "log", "people", "export_json", "api_game")
THREE = dict(zip(("Ada", "Bo", "Cy"), VILLAGE.values(), strict=False))


def wanted(route, method):
    return route.name in NEW or (method == "GET" and route.name in READS)


def assert_alike(clock, story, viewers):
    def look(scene, who, moment):
        return scene.sweep(wanted)

    first, faults, _secrets = record(story, World(clock, viewers), look)
    twin, more, _others = record(story, World(clock, viewers, is_twin=True), look)
    assert_none([*differences(first, twin), *faults, *more])


def signing_up(w, **settings):
    terms = {"size": 3, "starts_when_full": False, "allows_pairs": True, "secret": "one secret"}
    table = open_signups(w.clock, "classic", **terms, **ADDRESS, **settings)
    w.gather(table, {name.lower(): table.member(name) for name in ("Ada", "Bo", "Cy", "Di", "Ed")})
    return table, w.people


@pytest.mark.parametrize(("viewers", "anonymous"), [(["bo"], False), (["mod"], True)])
def test_nobody_else_can_tell_that_a_member_keeps_a_list(clock, viewers, anonymous):
    def story(w):
        _table, people = signing_up(w, anonymous=anonymous)
        ada = people["ada"]
        if w.is_twin:
            avoids(ada, "Bo")
            avoids(ada, "Mod")
        asked = ada.submits("join/")
        if w.is_twin:
            confirms(ada, asked)
        yield "she has joined"
        people["bo"].submits("join/")
        assert ada.user.notices.exists() == w.is_twin
        yield "he has joined"

    assert_alike(clock, story, viewers)


def test_a_list_tells_nothing_of_who_waits_shares_or_holds_an_alias(clock):
    def story(w):
        table, people = signing_up(w, anonymous=True)
        for who in ("ada", "member"):
            avoids(people[who], "Di")
        for who in ("ada", "bo", "cy"):
            people[who].submits("join/")
        hidden = people["di" if w.is_twin else "ed"]
        hidden.submits("share/", owner="Bo")
        people["bo"].submits("share/answer/", do="agree", name=hidden.name)
        hidden.submits("leave/")
        hidden.submits("join/")
        yield "waiting"
        table.mod.submits("signups/", do="start")
        seat = people["bo"].key
        table.mod.submits(f"dashboard/seats/{seat}/replace/", newcomer=hidden.name, reason="Ill")
        assert hidden.viewer.seat
        yield "replaced"

    assert_alike(clock, story, ["ada", "member"])


def test_a_refusal_looks_like_leaving_even_after_the_game(clock):
    def story(w):
        table, people = signing_up(w)
        for who in ("di", "ada", "bo", "cy"):
            people[who].submits("join/")
        if w.is_twin:
            table.mod.submits("refuse/", member="Di", reason="Too loud")
        else:
            people["di"].submits("leave/")
        yield "gone"
        table.mod.submits("signups/", do="start")
        end(table, "town")
        yield "over"

    assert_alike(clock, story, ["cy"])


def test_votes_for_awards_show_only_as_their_winners(clock):
    def story(w):
        table = start_game(w.clock, THREE, "classic", anonymous=True, **ADDRESS)
        w.gather(table, {"bo": table.bo})
        end(table, "town")
        if w.is_twin:
            table.ada.submits("awards/", best=table.bo.key)
        yield "open"
        table.cy.submits("awards/", best=table.bo.key)
        w.clock.move_to(table.game.ended_at + awards.OPEN_FOR)
        assert "Best player" in table.bo.sees("awards/")
        yield "closed"

    assert_alike(clock, story, ["bo", "mod"])
