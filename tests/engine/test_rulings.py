import pytest

from games import engine
from games.engine import Casting, Onlooker, Order, Refused
from tests.engine.playing import Game


@pytest.fixture
def guild():
    return Game(
        "mage-guild",
        Liar="liar",
        Hag="old-woman",
        Angel="angel",
        Dreamer="dreamer",
        Stone="stone",
        Box="box",
        Sage="researcher",
        Robot="machine",
    )


@pytest.fixture
def village():
    town = dict.fromkeys(["Ada", "Bo", "Cy", "Di", "Ed"], "vanilla")
    return Game("classic", switches=["hammer"], Goon="mafia vanilla", **town)


def test_a_modkill_by_night_waits_for_the_close_and_tells_nobody(guild):
    guild.rule(engine.Modkill("Stone"))

    assert guild.dead == []
    assert {event.audience for event in guild.step.events} == {engine.MODERATORS}
    assert guild.close().report() == ["Stone died in the night."]
    assert guild.step.deaths == (engine.Death("Stone", "stone", "modkill", None),)


def test_orders_by_and_on_the_modkilled_lapse_and_spend_nothing(guild):
    guild.order("Hag", "kill", "Box", by="Liar").order("Dreamer", "redirect", "Sage", "Liar")

    guild.rule(engine.Modkill("Liar")).close()

    assert guild.dead == ["Liar"]
    assert guild.told("Hag") == []
    assert guild.close().order("Dreamer", "redirect", "Sage", "Hag").state.orders


def test_the_modkilled_cannot_be_resurrected(guild):
    guild.close().rule(engine.Modkill("Stone")).close()

    assert guild.order("Angel", "resurrect", "Stone").close().dead == ["Stone"]


def test_the_dead_win_with_their_team_but_the_modkilled_lose(village):
    village.rule(engine.Modkill("Ada")).rule(engine.Kill("Bo")).rule(engine.Kill("Goon"))

    assert village.state.ending == engine.Ending(("town",), ("Bo", "Cy", "Di", "Ed"))


def test_a_death_by_day_clears_votes_by_and_on_the_dead(village):
    village.vote("Ada", "Bo").vote("Cy", "Ada").vote("Di", "Bo")

    village.rule(engine.Modkill("Ada"))

    assert village.report()[-1] == "The votes cast by Ada and Cy have been cleared."
    assert village.seen_by("Ed").count.wagons == (engine.Wagon("Bo", 1, ("Di",)),)


def test_a_death_can_lower_the_majority_and_end_the_day(village):
    assert not village.vote("Ada Bo Cy", "Di").step.closes

    assert village.rule(engine.Modkill("Ed")).step.closes


def test_a_private_ballot_on_the_dead_is_cleared_in_private():
    game = Game("starcraft", Ada="marine", Bo="marine", Cy="marine", Foe="zealot hybrid").close()

    game.vote("Ada", "Bo", posted=False).rule(engine.Kill("Bo"))

    assert not any("Ada" in line for line in game.report())
    assert game.seen_by("Ada").own.ballot is None


def test_a_corrected_night_reads_like_one_that_the_rules_brought_about(guild):
    opening = guild.step
    natural = guild.order("Liar", "kill", "Box").close().report()
    guild.step = opening

    guild.order("Liar", "kill", "Stone")
    guild.rule(engine.SetFate("Stone", "survives")).rule(engine.SetFate("Box", "dies"))

    assert guild.close().report() == natural


def test_a_corrected_day_keeps_its_count(village):
    village.vote("Ada Bo", "Cy").vote("Cy", "Ada").rule(engine.SetFate("Cy", "dies"))

    assert village.close().report() == [
        "The count: Cy, 2 votes (Ada and Bo); Ada, 1 vote (Cy).",
        "Cy was eliminated. Role: Vanilla (Town).",
    ]


def test_a_fate_can_be_left_to_the_rules_again(guild):
    guild.rule(engine.SetFate("Box", "dies")).rule(engine.SetFate("Box", None))

    assert guild.close().dead == []


def test_a_correction_rerolls_nothing():
    ghosts = {f"Ghost{n}": "ghost" for n in range(8)}
    game = Game("starcraft", **ghosts, **{f"Foe{n}": "zealot hybrid" for n in range(8)})
    for n in range(8):
        game.order(f"Foe{n}", "attack", f"Ghost{n}")
    closing = game.step
    dead = game.close().dead
    game.step = closing

    game.rule(engine.CancelOrder("Foe0", "attack"))

    assert 1 < len(dead) < 8
    assert game.close().dead == [seat for seat in dead if seat != "Ghost0"]


def test_an_entered_order_is_marked_and_must_be_legal(guild):
    guild.rule(engine.EnterOrder(Order("Box", "Box", "watch", ("Liar",))))

    assert guild.seen_by("Box").sheet[0].standing[0].by_moderator
    with pytest.raises(Refused, match="no-such-ability"):
        guild.rule(engine.EnterOrder(Order("Box", "Box", "kill", ("Liar",))))


def test_a_recast_seat_meets_its_new_team_and_loses_its_old_order(guild):
    guild.order("Box", "watch", "Liar").rule(engine.Recast("Box", Casting("mafia", "normal")))

    assert guild.state.orders == ()
    assert (guild.known("Box", "Liar"), guild.known("Liar", "Box")) == ("Liar", "Normal")
    assert "den" in guild.channels("Box")
    assert guild.report() == []


def test_an_effect_can_be_added_and_cleared(guild):
    guild.close().vote("Box", "Liar").rule(engine.AddEffect("Box", "silenced"))
    assert guild.seen_by("Box").own.cannot_post.code == "silenced"
    assert guild.seen_by("Box").count.wagons == ()

    guild.rule(engine.ClearEffect("Box", "silenced"))

    assert guild.seen_by("Box").own.cannot_post is None


def test_the_revived_leave_the_graveyard(guild):
    guild.rule(engine.Kill("Box")).submit(engine.EnterGraveyard("Box"))

    guild.rule(engine.Revive("Box"))

    assert guild.report() == ["Box has returned to life."]
    assert guild.channels("Box") == {}


def test_a_message_reaches_one_seat(guild):
    guild.rule(engine.Tell("Box", "100% %(seat)s"))

    assert guild.told("Box") == ["From the moderator: 100% %(seat)s"]
    assert guild.told("Liar") == guild.report() == []


@pytest.mark.parametrize(
    ("ruling", "line"),
    [
        (engine.End(("mafia",)), "Victory goes to the Mafia."),
        (engine.End(()), "The game is a draw."),
        (engine.Abandon(), "The game was abandoned, with no result."),
    ],
)
def test_an_ended_game_shows_everything_and_takes_no_more(guild, ruling, line):
    assert guild.rule(ruling).report() == [line]
    assert guild.known(Onlooker.SPECTATOR, "Hag") == "Old Woman"
    assert not guild.channels(Onlooker.SPECTATOR)["den"].can_post
    with pytest.raises(Refused, match="ended"):
        guild.order("Liar", "kill", "Box")


@pytest.mark.parametrize(
    ("ruling", "code"),
    [
        (engine.Kill("Nobody"), "no-such-seat"),
        (engine.Revive("Box"), "already-alive"),
        (engine.Recast("Box", Casting("town", "wizard")), "no-such-role"),
        (engine.AddEffect("Box", "wings"), "no-such-trait"),
        (engine.ClearEffect("Box", "shield"), "not-held"),
        (engine.CancelOrder("Box", "watch"), "no-such-order"),
        (engine.Tell("Box", " "), "nothing-to-tell"),
        (engine.End(("elves",)), "no-such-team"),
    ],
)
def test_an_impossible_ruling_is_refused(guild, ruling, code):
    with pytest.raises(Refused, match=code):
        guild.rule(ruling)
