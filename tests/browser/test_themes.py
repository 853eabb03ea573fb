import pytest

from tests.browser import standard
from tests.browser.people import DESK, PHONE, Person
from tests.table import open_signups
from tests.theme.writing import picture

pytestmark = pytest.mark.slow


def attach(person, label, colour, size):
    file = {"name": "a.png", "mimeType": "image/png", "buffer": picture(colour, size).read()}
    person.page.get_by_label(label, exact=True).set_input_files(file)


def check(person, name):
    person.looks(f"{name}-{person.page.viewport_size['width']}")
    assert not standard.faults(person.page)


@pytest.mark.parametrize("width", [PHONE, DESK])
def test_a_host_themes_a_closed_game(new_context, live_server, clock, width):
    table = open_signups(clock, "classic", switches=["closed"])
    ada = table.member("Ada")
    ada.submits("join/")
    host = Person(new_context, table.mod, width).opens(table.url)
    host.presses("Theme")
    host.presses("Write Opening post")
    host.fills("Text", "## Baker Street\n\nThe fog has not lifted for **three days**.")
    host.page.get_by_text("A picture", exact=True).click()
    attach(host, "Add a picture", "slategray", (900, 300))
    host.presses("Preview")
    check(host, "theme-story")
    host.presses("Save")
    host.presses("Write House rules")
    host.fills("Text", "1. Do not quote your card.\n2. Be kind.")
    host.presses("Save")
    host.presses("Write a story")
    host.fills("Text", "A milk cart rattles past.")
    host.presses("Save")
    host.page.get_by_role("link", name="Write Vanilla (Town) 1").click()
    host.fills("Character's name", "Dr Watson")
    attach(host, "Picture", "teal", (400, 500))
    host.fills("Text", "You are an *army doctor*, home from the war.")
    host.fills("Safe claim", "Mrs Hudson is not in this game.")
    host.fills("Story of their death", "A cane clatters on the cobbles.")
    host.presses("Preview")
    check(host, "theme-character")
    host.presses("Save")
    host.presses("Show characters in flips")
    host.presses("Assign seats")
    host.chooses("Ada", "Vanilla (Town) 1")
    check(host, "theme-assign")
    host.presses("Save")
    check(host, "theme")

    player = Person(new_context, ada, width).opens(table.url)
    player.sees("Do not quote your card.")
    check(player, "theme-signup")
    table.mod.submits("signups/", do="add-bots")
    player.opens(f"{table.url}?tab=role").sees("Mrs Hudson")
    check(player, "theme-card")

    table.mod.rules("kill", ada)
    visitor = Person(new_context, width=width).opens(table.url)
    visitor.sees("Dr Watson")
    visitor.does_not_see("Mrs Hudson")
    check(visitor, "theme-flip")
    table.mod.rules("end", winners="town")
    visitor.opens(f"{table.url}story/").sees("Mrs Hudson")
    check(visitor, "theme-end")
    visitor.presses("Dice")
    visitor.sees("Ada was assigned")
    check(visitor, "theme-dice")
