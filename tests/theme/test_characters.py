"""Characters on cards, in flips and at the end."""

import json

import pytest

from games import setups
from games.engine import Casting
from games.selectors.clock import close_outcome
from games.selectors.theme import places
from tests.afterwards.endings import end
from tests.polling import OpenPage
from tests.table import open_signups, start_game, words
from tests.theme.writing import VILLAGE, picture, pictures_in, portrays, saved

WATSON = {
    "name": "Watson",
    "text": "An *army* doctor.",
    "claim": "Mrs Hudson",
    "death": "A cane fell.",
}


def eliminate(table, victim):
    for voter in [each for each in table.players.values() if each is not victim][:5]:
        voter.votes(victim)
    return table.close()


def downloads(member):
    return [member.get(path).getvalue().decode() for path in ("export/json/", "export/html/")]


def test_a_character_follows_its_role_to_whoever_is_dealt_it(clock):
    table = open_signups(clock, "classic")
    cast = table.game.definition.casts[table.game.cast_plan].cast(table.game.size)
    saved(portrays(table, places.key(cast.seats[0], 0), name="Moriarty"))
    players = [table.member(f"P{number}") for number in range(table.game.size)]
    for each in players:
        each.submits("join/")

    [holder] = [each for each in players if "Moriarty" in each.sees()]
    assert table.game.state.seats[holder.key].casting == cast.seats[0]


def test_a_place_that_has_left_the_cast_keeps_what_was_typed(clock):
    table = open_signups(clock, "classic")

    page = words(portrays(table, places.key(Casting("cult", "vanilla"), 0), text="Kept words"))

    assert "no longer has this place" in page
    assert "Kept words" in page


def test_a_card_shows_its_character_and_claim_but_not_its_death(village):
    page = OpenPage(village.ada)
    saved(portrays(village, village.ada, **WATSON, new_portrait=picture()))

    assert "Watson" in page.poll()
    card = village.ada.get()
    assert "Watson An army doctor. Safe claim Mrs Hudson" in words(card)
    assert "A cane" not in card.text
    assert village.ada.get(pictures_in(card)[0]).status_code == 200
    assert village.bram.get(pictures_in(card)[0]).status_code == 404


def test_one_picture_has_another_address_for_each_character(village):
    for each in (village.finn, village.gus):
        portrays(village, each, new_portrait=picture())

    assert pictures_in(village.finn.get()) != pictures_in(village.gus.get())


def test_a_flip_shows_the_story_and_the_character_but_no_claim(village):
    portrays(village, village.ada, **WATSON, new_portrait=picture())

    report = eliminate(village, village.ada)

    assert "A cane fell. Ada was eliminated. Role: Doctor (Town). Watson An army doctor." in report
    visitor = village.member()
    assert "Hudson" not in visitor.sees()
    assert visitor.get(pictures_in(visitor.get())[0]).status_code == 200


def test_a_flip_shows_no_character_unless_the_host_says_so(clock):
    table = start_game(clock, VILLAGE, "classic")
    portrays(table, table.ada, **WATSON)

    report = eliminate(table, table.ada)

    assert ("A cane fell." in report, "Watson" in report) == (True, False)


def test_a_death_in_mid_phase_is_told_at_once(village):
    portrays(village, village.ada, **WATSON)
    village.mod.rules("kill", village.ada)

    assert "A cane fell. Ada is dead" in village.bram.sees()


def test_a_hidden_flip_shows_neither_story_nor_character(village):
    portrays(village, village.eve, **WATSON)

    assert eliminate(village, village.eve).endswith("Eve was eliminated.")


def test_a_flip_that_a_moderator_wrote_out_shows_no_character(village):
    portrays(village, village.ada, **WATSON)
    village.mod.rules("fate", village.ada, fate="dies")
    [key] = [p.key for p in close_outcome.draft(village.game).passages if p.line.kind == "died"]
    village.mod.submits("dashboard/review/", key=key, text="Ada is gone.", reason="A twist")

    report = village.close()

    assert "Ada is gone." in report
    assert ("cane" in report, "Watson" in report) == (False, False)


def test_a_changed_role_holds_the_character_back_until_it_is_saved_again(village):
    for each in (village.ada, village.finn):
        portrays(village, each, name=f"Old {each.name}")
        village.mod.rules("recast", each, team="town", role="tracker")
    assert "Their role has changed" in village.mod.sees("theme/")
    portrays(village, village.finn, name="New Finn")

    for each in (village.ada, village.finn):
        village.mod.rules("kill", each)

    thread = village.bram.sees()
    assert ("Old Ada" in thread, "New Finn" in thread) == (False, True)


def _forging():
    source = setups.builtin_source("classic")
    return source.replace('kind = "flip"', 'kind = "flip"\nteam = "town"\nrole = "cop"', 1)


@pytest.mark.parametrize(
    ("cast", "settings", "why"),
    [
        ({}, {"switches": ["team-flips"]}, "only part of who a player was"),
        ({}, {"switches": ["no-flips"]}, "only part of who a player was"),
        ({}, {"source": _forging()}, "can show a false role"),
        ({"Ivy": ["cult", "cult-leader"]}, {}, "role or team can change"),
    ],
    ids=["team", "nothing", "forged", "cult"],
)
def test_no_flip_shows_a_character_where_one_could_tell_too_much(clock, cast, settings, why):
    table = start_game(clock, VILLAGE | cast, "classic", **settings)
    portrays(table, table.ada, **WATSON)

    assert why in words(table.mod.submits("theme/", flips="on"))
    report = eliminate(table, table.ada)
    assert ("A cane fell." in report, "Watson" in report) == (True, False)


@pytest.mark.parametrize(
    ("story", "word"),
    [("Poor **duran**!", "Duran"), ("He was infested.", "Infested"), ("A Zerg died.", "Zerg")],
)
def test_a_story_cannot_name_what_the_death_keeps_back(night_one, story, word):
    page = words(portrays(night_one, night_one.inf, name="Duran", death=story))

    assert f"The story says “{word}”" in page
    assert story in page


def test_a_story_cannot_name_a_modifier_that_is_secret_in_death(village):
    assert "The story says “Naive”" in words(portrays(village, village.cleo, death="So naive."))


def test_an_undone_death_takes_its_story_and_character_back(village):
    portrays(village, village.ada, **WATSON, picture=picture())
    eliminate(village, village.ada)
    [address] = pictures_in(village.bram.get())

    village.mod.submits("dashboard/undo/", reason="A slip")

    thread = village.bram.sees()
    assert "Undone" in thread
    assert ("cane" in thread, "Watson" in thread) == (False, False)
    assert village.bram.get(address).status_code == 404
    end(village, "town")
    assert not any("A cane" in each for each in downloads(village.bram))
    assert "The whole game follows" in village.bram.sees("dice/")


def test_the_end_shows_every_character_and_no_untold_story(village):
    portrays(village, village.ada, **WATSON, new_portrait=picture())
    portrays(village, village.finn, name="Wiggins", death="A cap fell.")
    eliminate(village, village.finn)
    visitor = end(village, "town").member()

    page, (exported, transcript) = visitor.get("story/"), downloads(visitor)

    assert "Watson An army doctor. Safe claim Mrs Hudson" in words(page)
    assert visitor.get(pictures_in(page)[0]).status_code == 200
    assert json.loads(exported)["seats"][0]["character"]["claim"] == "Mrs Hudson"
    assert 'src="http://testserver/games/' in transcript
    assert not any("A cane" in t for t in (page.text, exported, transcript, visitor.sees("log/")))
    assert "The whole game follows" in visitor.sees("dice/")
