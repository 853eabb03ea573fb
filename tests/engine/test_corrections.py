"""Each ruling that has changed since the first release, and the correction that owns up to it."""

import pytest

from games import engine
from games.engine import Onlooker, corrections
from games.engine.corrections import CORRECTIONS, Replayed
from games.narration import cards
from tests.engine.playing import odd_parts

CORRECTED_IN, AT_DAWN, FILTERS, ON_ENTRY, COPIES = ([each] for each in CORRECTIONS[:5])


def close(game):
    """The corrections that would excuse this close in a game of the first release."""
    before = game.state
    return corrections.since(1, Replayed("close", before, game.close().step))


@pytest.mark.parametrize("closes", [0, 1], ids=["by night", "by day"])
def test_a_lover_grieves_for_a_death_that_is_corrected_in(closes):
    game = odd_parts(Ada="citizen lover", Bo="citizen lover").close(closes)

    assert close(game.rule(engine.SetFate("Ada", "dies"))) == CORRECTED_IN
    assert game.dead == ["Ada", "Bo"]


@pytest.mark.parametrize("ruling", [engine.Kill("Ada"), engine.Modkill("Ada")])
def test_a_moderator_s_kill_or_modkill_takes_nobody_with_it(ruling):
    game = odd_parts(Ada="citizen lover", Bo="citizen lover")

    assert close(game.rule(ruling)) == []
    assert game.dead == ["Ada"]


@pytest.mark.parametrize(("closes", "wins"), [(0, False), (1, True)], ids=["by night", "by day"])
def test_a_jester_wins_by_an_elimination_that_is_corrected_in(closes, wins):
    game = odd_parts(Ada="fool").close(closes)

    assert close(game.rule(engine.SetFate("Ada", "dies"))) == CORRECTED_IN * wins
    assert game.state.seats["Ada"].won == wins


def test_a_death_at_dawn_sets_off_a_bond():
    game = odd_parts(Ada="martyr lover", Bo="citizen lover", Cy="citizen")

    assert close(game.order("Ada", "shield", "Cy").order("Widow", "stab", "Cy")) == AT_DAWN
    assert game.dead == ["Ada", "Bo"]


def test_a_death_at_dawn_spares_a_lover_who_returns_at_that_dawn():
    game = odd_parts(Ada="martyr lover", Bo="citizen lover", Cy="priest").rule(engine.Kill("Bo"))

    game.order("Ada", "shield", "Cy").order("Widow", "stab", "Cy").order("Cy", "raise", "Bo")

    assert game.close().dead == ["Ada"]


def test_a_lover_s_plain_death_needs_no_excuse():
    game = odd_parts(Ada="citizen lover", Bo="citizen lover")

    assert close(game.order("Widow", "stab", "Ada")) == []
    assert game.dead == ["Ada", "Bo"]


@pytest.mark.parametrize("smith", ["smith loyal snob", "smith snob loyal"])
@pytest.mark.parametrize("target", ["Widow", "Citizen", "Sheriff", "Medium"])
def test_an_ability_works_only_where_it_and_all_its_modifiers_allow(smith, target):
    game = odd_parts(Ada=smith, Citizen="citizen", Sheriff="sheriff", Medium="medium")

    assert close(game.order("Ada", "arm", target)) == FILTERS
    assert ("armed" in game.state.seats[target].tags) == (target == "Medium")


def test_a_card_tells_every_limit_on_a_target():
    game = odd_parts(Ada="smith loyal snob")

    card = cards.card(game.setup, game.state.seats["Ada"].casting).abilities[0].text

    assert "Fails on: Sheriff. Works only on: Team-mates. Fails on: " in card


def test_one_modifier_on_an_ability_with_no_limit_needs_no_excuse():
    assert close(odd_parts(Ada="sheriff loyal").order("Ada", "ask", "Widow")) == []


def test_a_channel_for_the_buried_opens_to_the_first_who_enters():
    game = odd_parts(Ada="citizen", Bo="citizen").rule(engine.Kill("Ada")).rule(engine.Kill("Bo"))
    before, entry = game.state, engine.EnterGraveyard("Ada")

    game.submit(entry)

    assert corrections.since(1, Replayed("move", before, game.step, entry)) == ON_ENTRY
    assert game.channels("Ada")["seance"].can_post
    assert game.channels("Bo") == game.channels(Onlooker.SPECTATOR) == {}


def test_only_the_living_who_share_a_channel_with_the_buried_see_them_enter():
    game = odd_parts(Ada="citizen", Bo="medium").rule(engine.Kill("Ada"))

    game.submit(engine.EnterGraveyard("Ada"))

    assert game.channels("Bo")["seance"].members == ("Ada", "Bo")
    assert {seat for event in game.step.events for seat in event.audience.seats} == {"Ada", "Bo"}
    assert game.report() == []


def test_an_automatic_ability_that_gives_its_own_trait_stops_multiplying():
    game, copies, excuses = odd_parts(Ada="citizen feverish"), [], []

    for _night in range(4):
        excuses.append(close(game))
        copies.append(sum(held.trait == "fever" for held in game.state.seats["Ada"].traits))
        game.close()

    assert copies == [4, 16, 64, 154]
    assert excuses == [[], [], [], COPIES]
