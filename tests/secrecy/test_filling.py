"""The queue, adverts and invitations to play again tell no secret."""

import pytest

from games import engine, serialising
from mafia_site.notifications.models import Preferences
from tests.filling.lobby import administrator
from tests.secrecy.worlds import ADDRESS, NAMES, World, assert_none, differences, record
from tests.table import STARCRAFT, open_signups, start_game

pytestmark = [pytest.mark.usefixtures("_outputs"), pytest.mark.slow]

ROUTES = ("home", "coming_games", "admin_queue", "arrange_queue", "decline_game", "api_games")


def advert(w):
    """Under aliases. In the twin others hold them, two ask to leave, and Jo has taken a seat."""
    cast = dict(zip(NAMES, STARCRAFT.values(), strict=False))
    player, *others = cast
    order = [player, *(others[::-1] if w.varies() else others)]
    table = start_game(w.clock, {name: cast[name] for name in order}, anonymous=True, **ADDRESS)
    w.gather(table, {"player": table.players[player]})
    jo, kit = table.member("Jo"), table.member("Kit")
    Preferences.objects.update(hears_of_replacements=True)
    seat, newcomer = table.players[order[1]].key, jo if w.varies() else kit
    table.mod.submits(f"dashboard/seats/{seat}/replace/", newcomer=newcomer.name, reason="Away")
    for name in order[2:4] if w.varies() else order[4:5]:
        table.players[name].submits("replace-me/")
    table.mod.submits("dashboard/advert/")
    yield "advertised"
    # Others can see that a mail has arrived, so it must not depend on holding a seat.
    assert all(each.user.notices.filter(text__contains="wants a repl") for each in (jo, kit))


def queued(w):
    """A closed cast waits for approval. In the twin it differs, and a private game exists."""
    administrator(approves=True, cap=1)
    role = "cop" if w.varies() else "doctor"
    seats = [("mafia", "vanilla"), ("town", role), *[("town", "vanilla")] * 3]
    cast = serialising.dump_cast(engine.Cast(tuple(engine.Casting(*each) for each in seats)))
    terms = {"size": 5, "minimum": 5, "switches": ["closed"], "edited_cast": cast, **ADDRESS}
    open_signups(w.clock, title="Open", slug="open")
    if w.varies():
        open_signups(w.clock, host="Oz", visibility="private")
    table = open_signups(w.clock, "classic", host="Ned", secret="one secret", **terms)
    w.gather(table, {})
    yield "waiting"
    w.people["staff"].client.post(f"/admin/queue/{table.slug}/", {"do": "approve"})
    assert "Number 1 in the queue" in table.mod.sees()
    yield "approved"


@pytest.mark.parametrize(
    ("story", "viewers"),
    [(advert, ["visitor", "member", "player"]), (queued, ["member", "staff"])],
)
def test_twins_look_the_same(clock, story, viewers):
    def look(scene, who, moment):
        return scene.sweep(lambda route, method: route.name in (*ROUTES, "advertise", "run_again"))

    first, faults, _secrets = record(story, World(clock, viewers), look)
    twin, more, _others = record(story, World(clock, viewers, is_twin=True), look)

    assert_none([*differences(first, twin), *faults, *more])
