import pytest

from games.selectors.afterwards import fairness
from tests.table import MAGE_GUILD, STARCRAFT, start_game, words

WILL = "Look to <b>Cere</b>.\n**Vote: Cere**"


@pytest.fixture
def table(clock):
    table = start_game(clock, STARCRAFT, allows_wills=True)
    table.marine.submits("will/", will=WILL)
    return table


def test_a_will_is_a_secret_until_it_is_published_with_the_death_as_text(table):
    assert "Look to" in table.marine.sees()
    assert "Look to" in table.mod.sees(f"dashboard/seats/{table.marine.key}/")
    assert "Look to" not in table.medic.sees()

    table.hyb.orders("attack", table.marine)
    table.close()

    assert "The last will of Marine : Look to <b>Cere</b>. **Vote: Cere**" in table.medic.sees()


def test_it_is_published_with_a_death_in_mid_phase_but_not_with_a_modkill(table):
    table.medic.submits("will/", will="I broke the rules")
    table.close()
    asked = table.mod.submits("dashboard/rulings/kill/", seat=table.marine.key, reason="A slip")
    assert "The last will of Marine: “Look to" in words(asked)
    table.mod.rules("kill", table.marine)
    table.mod.rules("modkill", table.medic)

    page = table.tech.sees()
    assert "Look to" in page
    assert "I broke the rules" not in page


def test_a_hidden_flip_hides_the_will_too(clock):
    cast = {name: ["town", "vanilla"] for name in ("Di", "Ed", "Flo", "Gus", "Hal")}
    cast["Ada"] = ["mafia", "vanilla", "janitor"]
    table = start_game(clock, cast, "classic", allows_wills=True, switches=["night-start"])
    table.di.submits("will/", will="I am a villager")
    table.ada.orders("kill", table.di)
    table.close()

    assert table.dead == {"Di"}
    assert "I am a villager" not in table.ed.sees()


def test_neither_the_dead_nor_the_late_can_change_a_will(table, clock):
    table.mod.rules("kill", table.marine)
    assert "The dead cannot" in words(table.marine.submits("will/", will="It was Hyb"))

    clock.move_to(table.phase.deadline)
    page = words(table.medic.submits("will/", will="Too late"))
    assert "after the deadline" in page
    assert "Too late" in page


def test_a_will_cannot_carry_a_forbidden_claim(clock):
    table = start_game(clock, MAGE_GUILD, "mage-guild", allows_wills=True)

    assert "forbids revealing" in words(table.angel.submits("will/", will="I know for sure"))
    assert table.angel.viewer.seat.will == ""


def test_wills_are_off_by_default(night_one):
    assert "Last will" not in night_one.marine.sees()
    assert "does not allow wills" in words(night_one.marine.submits("will/", will=WILL))


def test_an_undo_takes_the_will_back_and_the_game_still_replays(table):
    table.hyb.orders("attack", table.marine)
    table.close()
    table.mod.submits("dashboard/undo/", reason="A slip")
    assert "Look to" not in table.medic.sees()

    table.mod.submits("dashboard/clock/resume/", reason="Go on")
    table.mod.rules("abandon")
    assert "Look to" in table.medic.sees()
    assert fairness.check(table.mod.viewer, "").differences == []
