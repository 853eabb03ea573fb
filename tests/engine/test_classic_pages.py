"""The classic library, played through the site's own pages."""

import pytest

from games import engine, serialising
from games.services.hosting import signups
from games.setups.casts import casting_fault
from mafia_site import outbox
from tests.engine.playing import definition
from tests.table import Member, Table, open_signups, start_game

pytestmark = pytest.mark.slow

CLASSIC = definition("classic")
SETUP = CLASSIC.build()
GOON, PLAIN = ["mafia", "vanilla"], ["town", "vanilla"]


def game_of(clock, switches=(), **seats):
    cast = {"Goon": GOON, "Xan": PLAIN, "Yul": PLAIN, "Zed": PLAIN, **seats}
    return start_game(clock, cast, "classic", switches=list(switches))


def test_the_usual_roles_give_their_orders_on_their_pages_and_are_told_their_results(clock):
    roles = ["cop", "role-cop", "vanilla-cop", "tracker", "watcher", "doctor", "bodyguard"]
    roles += ["roleblocker", "jailkeeper", "rolestopper", "vigilante", "bus-driver", "redirector"]
    roles += ["commuter", "hider", "friendly-neighbor", "cult-leader"]
    game = game_of(clock, **{key.title(): ["town", key] for key in roles})
    game.close()
    aims = {"kill": [game.zed], "commute": [], "swap": [game.yul, game.zed]}
    aims |= {key: [game.goon] for key in ("investigate", "watch", "befriend")}

    for key in roles:
        player, (ability,) = game.players[key.title()], SETUP.roles[key].abilities
        targets = aims.get(ability, [game.xan])
        second = {"targets-1": [game.yul.key]} if ability == "redirect" else {}
        player.orders(ability, *targets, **second)
    assert len(game.game.state.orders) == len(roles)
    game.close()

    assert game.dead == {"Yul"}
    assert "not town" in game.cop.sees().lower()
    assert "Friendly-Neighbor" in game.watcher.sees().rpartition("Night 1")[2]


def test_a_day_shot_lands_at_once_and_clears_the_votes_on_its_victim(clock):
    game = game_of(clock, Gun=["town", "day-vigilante"])
    game.xan.votes(game.zed)

    game.gun.orders("shoot", game.zed)

    assert (game.dead, game.game.state.phase.label) == ({"Zed"}, "D1")
    assert game.game.state.posted == {}
    game.gun.orders("shoot", game.goon)
    assert game.dead == {"Zed"}


def test_a_day_shot_can_win_the_game(clock):
    game = game_of(clock, Gun=["town", "day-vigilante"])

    game.gun.orders("shoot", game.goon)

    assert "Victory goes to the Town" in game.xan.sees()


@pytest.mark.parametrize(("switches", "dead"), [(["hammer"], {"Zed"}), ([], set())])
def test_a_majority_ends_the_day_only_with_its_switch(clock, switches, dead):
    game = game_of(clock, switches, Will=PLAIN)
    for voter in (game.goon, game.xan):
        voter.posts("**vote Zed**")
    clock.run(seconds=1)
    assert not game.dead

    game.yul.posts("**vote Zed**")
    clock.run(seconds=1)

    assert game.dead == dead
    assert game.game.state.phase.label == ("N1" if dead else "D1")


def test_a_shot_that_lowers_the_majority_ends_the_day(clock):
    game = game_of(clock, ["hammer"], Gun=["town", "day-vigilante"], Will=PLAIN)
    for voter in (game.gun, game.xan, game.yul):
        voter.votes(game.zed)

    game.gun.orders("shoot", game.will)
    clock.run(seconds=1)

    assert game.dead == {"Will", "Zed"}


def test_a_jester_a_survivor_and_lovers_play_to_a_shared_win(clock):
    game = game_of(
        clock,
        ["plurality"],
        Fool=["jester", "vanilla", "lover"],
        Dear=["town", "vanilla", "lover"],
        Stay=["survivor", "vanilla"],
    )
    game.dear.posts("Meet me by the well.", channel="Love letters")
    assert "by the well" in game.fool.sees(game.fool.channel("Love letters"))
    game.xan.votes(game.fool)
    game.close()
    assert game.dead == {"Fool", "Dear"}
    game.close()
    game.xan.votes(game.goon)

    assert "Victory goes to the Town, the Jester and the Survivor" in game.close()


def fits(role, *overlays):
    return not casting_fault(SETUP, engine.Casting("town", role, overlays))


@pytest.mark.parametrize("most", [2, pytest.param(None, marks=pytest.mark.soak)])
def test_a_modifier_is_on_its_holders_card(clock, most):
    shown = [key for key, each in SETUP.overlays.items() if not each.secret and fits("cop", key)]
    seats = {f"Mod{n}": ["town", "cop", key] for n, key in enumerate(shown[:most])}
    game = game_of(clock, **seats)

    for name, (_, _, key) in seats.items():
        assert f"{SETUP.overlays[key].name} Cop" in game.players[name].sees()


def test_a_host_picks_how_many_goons_the_mountain_has(clock):
    seats = {f"seat_{n + 1}": "mafia/vanilla" if n < 4 else "town/vanilla" for n in range(11)}
    lengths = {"day_length_0": 48, "night_length_0": 24}
    lengths |= dict.fromkeys(["day_length_1", "night_length_1"], "hours")
    form = {"title": "Thin air", "part": "moderate", "visibility": "public", "size": 11}
    form |= {"cast_plan": "mountainous", "signups_close_at": "2030-03-07T12:00"}
    host = Member("Mod")

    game = Table(host.client.post("/games/new/classic/", form | lengths | seats).url, clock)
    game.mod = host.at(game)
    seat_bots(game)

    assert [seat.casting.team for seat in game.game.state.seats.values()].count("mafia") == 4


def seat_bots(game):
    signups.fill_with_bots(game.mod.viewer)
    if game.game.phase is None:
        signups.start_now(game.mod.viewer)
    outbox.run_due()


def bots_finish(game):
    seat_bots(game)
    for _ in range(60):
        if ending := game.game.state.ending:
            return ending
        game.close()
    return None


@pytest.mark.parametrize(
    "plan",
    [key if key == "newd3" else pytest.param(key, marks=pytest.mark.soak) for key in CLASSIC.casts],
)
def test_bots_play_an_open_setup_to_an_end_on_the_site(clock, plan):
    size = CLASSIC.casts[plan].default_players
    game = open_signups(
        clock,
        "classic",
        cast_plan=plan,
        size=size,
        minimum=size,
        switches=["hammer"],
        secret="fixed",
    )

    assert bots_finish(game)


@pytest.mark.soak
@pytest.mark.parametrize("share", range(5))
def test_bots_play_every_town_role_and_modifier_on_the_site(clock, share):
    modifiers = [*((key,) for key in SETUP.overlays), *[()] * len(SETUP.roles)]
    pairs = [*zip(filter(fits, SETUP.roles), modifiers, strict=False)][share::5]
    seats = [engine.Casting("town", key, more if fits(key, *more) else ()) for key, more in pairs]
    seats += [engine.Casting("mafia", "vanilla")] * 4
    cast, size = serialising.dump_cast(engine.Cast(tuple(seats))), len(seats)
    game = open_signups(clock, "classic", edited_cast=cast, size=size, minimum=size, secret="fixed")

    assert bots_finish(game)
