import pytest
from playwright.sync_api import expect

from tests.browser import standard
from tests.browser.people import PHONE, Person
from tests.thread.reacting import reacts

pytestmark = pytest.mark.slow


@pytest.fixture
def table(day_one):
    day_one.ghost.posts("Good evening.\n\n[spoiler]\nIt was Tech.\n[/spoiler]")
    day_one.marine.posts("I was asleep all night, and can prove nothing.")
    day_one.tech.posts("That is just what a Zerg would say.")
    return day_one


def test_a_reaction_reaches_another_page_and_disturbs_nothing_there(new_context, table):
    medic = Person(new_context, table.medic, PHONE).opens(table.url)
    tech = Person(new_context, table.tech, color_scheme="dark").opens(table.url)
    tech.page.locator("#post-3 summary").click()
    reacts(table.marine, 3, "😂")
    reacts(table.marine, 2, "😂")
    reacts(table.medic, 2, "❤️")

    medic.presses("Reactions #3")
    medic.sees("Who reacted")
    medic.looks("reactions-set")
    assert standard.faults(medic.page) == []
    medic.presses("👍", ".reaction-set")

    tech.sees("👍 1", "#post-3")
    tech.sees("It was Tech.")
    tech.page.get_by_role("button", name="👍 1").press("Enter")
    expect(tech.page.get_by_role("button", name="👍 2", pressed=True)).to_be_focused()
    tech.looks("reactions-desk")
    assert standard.faults(tech.page) == []
    medic.presses("👍 2")
    expect(medic.page.get_by_role("button", name="👍 1", pressed=False)).to_be_visible()


def test_an_open_page_reacts_in_the_next_phase_and_not_once_its_player_is_dead(new_context, table):
    medic = Person(new_context, table.medic, PHONE).opens(table.url)
    table.close()
    table.close()
    medic.sees("Day 2", "#bar")

    medic.presses("Reactions #3")
    medic.presses("👀", ".reaction-set")
    medic.sees("👀 1")
    table.mod.rules("kill", table.medic)

    expect(medic.page.locator("#post-4 .react")).to_be_hidden()
    medic.presses("👀 1")
    medic.sees("dead", "#not-sent")
    medic.presses("Reactions #3")
    medic.sees("Medic", ".reactors")
    assert standard.faults(medic.page) == []


def test_reacting_needs_no_scripts(new_context, table):
    reacts(table.marine, 4, "😂")
    medic = Person(new_context, table.medic, PHONE, java_script_enabled=False).opens(table.url)

    medic.presses("Reactions #4")
    medic.looks("reactions-page")
    medic.presses("👍")
    medic.presses("👍 1")

    medic.sees("😂 1")
    medic.does_not_see("👍 1")
