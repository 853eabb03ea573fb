from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import setups
from games.models import Game
from games.selectors.afterwards import fairness, replay
from games.services import limits
from games.services.play import bots
from mafia_site import outbox
from tests.table import Member, Table, words


def practise(clock, setup):
    ada = Member("Ada", signature="", location="")
    table = Table(ada.client.post(f"/setups/{setup}/practice/").url, clock)
    return table, ada.at(table)


@pytest.mark.slow
@pytest.mark.parametrize("setup", setups.builtin_ids())
def test_a_practice_game_moves_on_when_its_player_is_ready_to_the_very_end(clock, setup):
    table, ada = practise(clock, setup)

    while not table.game.is_over:
        serial = table.serial
        outbox.run_due()
        assert table.serial == serial or table.game.is_over
        ada.is_ready()
        assert table.serial > serial or table.game.is_over

    assert replay.rebuild(table.game) == table.game.state


def test_a_practice_game_is_private_and_a_second_click_returns_to_it(clock):
    table, _ada = practise(clock, "starcraft")

    assert practise(clock, "starcraft")[0].url == table.url
    assert table.member("Bram", is_staff=True).get().status_code == 404


def test_bots_take_one_turn_however_often_they_are_asked(clock):
    table, ada = practise(clock, "starcraft")
    outbox.run_due()
    ada.is_ready()
    outbox.run_due()
    moves = table.game.entries.count()

    bots.play(table.game.pk, table.serial)

    assert table.game.entries.count() == moves > 1


def test_the_command_s_game_is_public_and_runs_its_full_length(clock):
    out = StringIO()
    call_command("practice", "--setup=starcraft", "--players=9", "--phase-seconds=30", stdout=out)
    table = Table(out.getvalue().strip(), clock)

    clock.run(seconds=29)
    assert "Night 1" in table.member().sees()
    assert table.serial == 1
    clock.run(seconds=1)
    assert table.serial == 2


def test_the_command_says_which_sizes_a_setup_takes(clock):
    with pytest.raises(CommandError, match="It takes 8 to 24"):
        call_command("practice", "--players=5")
    assert not Game.objects.exists()


def test_a_practice_game_can_be_quit_and_dealt_again(clock):
    table, ada = practise(clock, "starcraft")
    assert "Quit or deal again" in ada.sees()

    again = Table(ada.submits("quit/", again="yes").redirect_chain[-1][0], clock)

    assert (table.game.status, again.game.status) == ("abandoned", "running")
    assert "First, read your role" in ada.at(again).sees()
    assert ada.submits("quit/").redirect_chain == [(f"{again.url}story/", 302)]
    assert again.game.status == "abandoned"


def test_a_practice_game_goes_on_if_a_new_deal_is_refused(clock, monkeypatch):
    table, ada = practise(clock, "starcraft")
    monkeypatch.setattr(limits, "PRACTICE_A_DAY", replace(limits.PRACTICE_A_DAY, most=1))

    assert "The limit is 1 practice games a day" in words(ada.submits("quit/", again="yes"))
    assert table.game.status == "running"


def test_a_game_with_other_people_cannot_be_quit(night_one):
    assert night_one.ghost.submits("quit/").status_code == 404


@pytest.mark.parametrize("part", ["mafia", "town/doctor", " Town/Cop "])
def test_a_chosen_part_is_dealt_by_dice_that_can_be_checked(clock, part):
    ada, terms = Member("Ada"), {"cast": "first-game", "part": part, "level": "hard"}
    table = Table(ada.client.post("/setups/classic/practice/", terms).url, clock)

    again = Table(ada.at(table).submits("quit/", again="yes").redirect_chain[-1][0], clock)

    check = fairness.check(ada.viewer)
    assert (check.hash_holds, check.deal_holds) == (True, True)
    for each in (table, again):
        casting = ada.at(each).viewer.perspective.own.casting
        assert f"{casting.team}/{casting.role}".startswith(part.strip().lower())
        assert (len(each.game.roster), each.game.practice_terms["level"]) == (7, "hard")


@pytest.mark.parametrize(
    ("terms", "refusal"),
    [
        ({"cast": "nonesuch"}, "has no cast called “nonesuch”"),
        ({"cast": "cop-9er", "part": "town/doctor"}, "never deals that part"),
    ],
)
def test_terms_that_cannot_be_met_are_refused(clock, terms, refusal):
    page = Member("Ada").client.post("/setups/classic/practice/", terms, follow=True)

    assert refusal in words(page)
    assert not Game.objects.exists()


def test_the_options_offer_only_the_parts_of_the_chosen_cast(clock):
    page = words(Member().client.get("/practice/", {"game": "classic/cop-9er"}))

    assert "I am dealt Town Mafia Cop (Town) Vanilla (Mafia) Vanilla (Town) The bots" in page
