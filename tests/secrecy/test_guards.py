"""What is for a game's moderators is for nobody else, and what is forbidden looks missing."""

import re
from itertools import islice

import pytest

from games import setups
from games.models import ReadMark
from games.studio import services as studio
from games.studio.models import Draft
from tests.secrecy.looking import TOKENS, undone
from tests.secrecy.routes import routes
from tests.secrecy.samples import ROOM
from tests.secrecy.starcraft import starcraft
from tests.secrecy.worlds import ADDRESS, World, assert_none, differences, leaks
from tests.table import STARCRAFT, open_signups, start_game

OTHERS = ["visitor", "cerebrate", "host", "elsewhere", "staff", "former"]


@pytest.fixture
def world(clock):
    world = World(clock).until(starcraft, "dusk")
    world.table.mod.submits("dashboard/channels/new/", **ROOM[0] | {"name": "The cellar"})
    return world


def is_refused(reply, scene):
    if scene.member.user is None and reply.status == 302:
        return reply.headers["Location"].startswith("/accounts/login/")
    return reply.status in (404, 405)


@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_a_moderators_routes_refuse_everyone_else_and_change_nothing(world, whole):
    mod, found = world.scene("mod"), []
    scenes = {who: world.scene(who) for who in OTHERS}
    guarded = [route for route in routes() if route.is_for_moderators]
    assert {"dashboard", "hide_post", "log", "story", "extend"} <= {each.name for each in guarded}
    for route in guarded:
        addresses, forms = route.addresses(mod, whole=whole), route.forms(mod)
        tries = [("GET", {}), *(("POST", form) for form in forms)]
        reached = (mod.ask(method, addresses[0], data).status for method, data in tries)
        assert any(status < 400 for status in reached), f"No sample takes a moderator to {route}."
        for who, scene in scenes.items():
            # A host's pages from before the start still open for them, but do nothing.
            may_open = who == "host" and route.guards == {"host"}
            if may_open and route.name == "extend":
                continue
            for address in addresses if whole else addresses[:1]:
                for method, data in tries:
                    reply = scene.ask(method, address, data)
                    if reply.writes or not (may_open or is_refused(reply, scene)):
                        found.append(f"{who}: {method} {address}: {reply.status} {reply.writes}")
    assert_none(found + [fault for scene in (mod, *scenes.values()) for fault in scene.faults])


def test_a_host_who_plays_can_give_everyone_more_time(world):
    before = world.table.phase.deadline
    world.seat.host.submits("extend/", by_0=1, by_1="hours")
    assert (world.table.phase.deadline - before).total_seconds() == 3600


def readable(scene):
    for route in routes():
        if route.is_in_a_game and not route.is_for_moderators:
            yield route.addresses(scene)[0]


def test_nobody_but_a_games_moderators_can_view_it_as_a_seat(world):
    mod, eyes = world.scene("mod"), {"as": world.seat.cerebrate.key}
    lent = [each for each in readable(mod) if "Viewing as" in mod.ask("GET", each, eyes).body]
    assert len(lent) >= 4
    assert_none(mod.faults)
    for who in OTHERS:
        scene = world.scene(who)
        assert {scene.ask("GET", address, eyes).status for address in lent} <= {302, 404}, who
        assert scene.ask("GET", scene.url, {"as": "spectator"}).status == 404


def test_viewing_as_a_seat_shows_its_secrets_and_marks_nothing_read(world):
    mod, seat = world.table.mod, world.seat
    marks = list(ReadMark.objects.values())
    hive = seat.infested.channel("Hive")
    page = mod.get(hive, **{"as": seat.infested.key})
    assert "Stay close." in page.text
    assert "Cerebrate" in page.text
    assert "/read/" in seat.infested.get(hive).text
    assert not re.search(r'(?:action|hx-post|data-[\w-]+)="[^"]*/read/', page.text)
    assert mod.get(hive, **{"as": seat.medic.key}).status_code == 404
    assert list(ReadMark.objects.values()) == marks


@pytest.mark.slow
@pytest.mark.usefixtures("_outputs")
def test_viewing_as_a_seat_shows_nothing_that_the_seat_may_not_know(clock):
    worlds = []

    def story(w):
        worlds.append(w)
        return islice(starcraft(w), 1, 2)

    def look(scene, who, moment):
        mod, eyes = worlds[-1].scene("mod"), {"as": scene.viewer.seat.key}
        replies = {each: mod.ask("GET", each, eyes).body for each in readable(mod)}
        # Above <main> are the moderator's own name and notices.
        lent = {
            k: body.partition("<main")[2] for k, body in replies.items() if "Viewing as" in body
        }
        assert lent[scene.url]
        return lent

    assert_none(leaks(clock, story, ["medic"], look))


@pytest.mark.parametrize(
    ("who", "started", "whole"),
    [
        pytest.param("Member", True, False, marks=pytest.mark.slow),
        pytest.param(None, False, False, marks=pytest.mark.slow),
        pytest.param("Member", False, True, marks=pytest.mark.soak),
        pytest.param("Staff", True, True, marks=pytest.mark.soak),
        pytest.param(None, True, True, marks=pytest.mark.soak),
    ],
)
def test_a_game_by_invitation_looks_like_no_game_at_all(clock, who, started, whole):
    def wanted(route, method):
        # Administrators are shown that it exists, so that they can step in.
        lists = method == "GET" and route.name in ("home", "member", "needs_me")
        is_tried = route.is_in_a_game and (whole or "handle" not in route.parameters)
        return is_tried or lists or route.is_api or (route.name == "take_over" and who != "Staff")

    world, settings = World(clock), {"visibility": "invitation", **ADDRESS}
    with undone():
        world.table = (
            start_game(clock, STARCRAFT, **settings) if started else open_signups(clock, **settings)
        )
        scene = world.scene(world.table.member(who))
        forbidden = scene.sweep(wanted, whole=whole)
    if who:
        scene.member.client.force_login(scene.member.user)  # the session went with the game
    assert_none([*differences(forbidden, scene.sweep(wanted, whole=whole)), *scene.faults])


def test_someone_elses_draft_of_a_setup_looks_like_no_draft_at_all(world):
    def wanted(route, method):
        return route.pattern.startswith("/studio/<slug:slug>/") or route.name in (
            "studio",
            "setups",
        )

    owner, scene = world.scene("member"), world.scene("staff")
    missing = scene.sweep(wanted)
    TOKENS.seed("the draft")  # Else it would get the same keys as one that a request makes.
    studio.create(owner.member.user, setups.builtin_source("starcraft"), "Copied", "Unannounced")
    Draft.objects.update(slug=scene.slug)  # the one that the samples ask for
    assert "Unannounced" in owner.ask("GET", f"/studio/{scene.slug}/").body
    assert_none([*differences(scene.sweep(wanted), missing), *scene.faults])
