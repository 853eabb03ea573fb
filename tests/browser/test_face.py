import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from mafia_site.accounts import links
from mafia_site.accounts.models import Link
from tests.browser import standard
from tests.browser.people import DESK, PHONE, Person

pytestmark = pytest.mark.slow

NAME = "The Lantern Street Werewolf Society"
RULES = "# At the table\n\n1. Attack the **play**, never the player.\n2. One account each."


def inspect(person, name):
    assert standard.faults(person.page) + standard.faults_in_the_dark(person.page) == []
    person.looks(name)


def test_the_first_administrator_gives_the_site_a_face_and_a_newcomer_meets_it(
    new_context, tmp_path
):
    logo = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(logo).regular_polygon((150, 150, 140), 6, fill="orange")
    logo.save(tmp_path / "logo.png")
    root = Person(new_context, width=PHONE).opens(links.issue(Link.Purpose.FIRST_ADMIN))

    root.registers("Root")
    root.presses("Name the site")
    root.fills("Name", NAME)
    root.page.get_by_label("Logo", exact=True).set_input_files(tmp_path / "logo.png")
    root.fills("Accent", "#00e0a0")
    root.fills("Welcome", "We play **every month**. Say hello in [our chat](https://example.org).")
    root.fills("Links", "Our chat https://example.org")
    root.fills("Site rules", RULES)
    root.presses("Save")

    expect(root.page.locator(".brand img")).to_have_js_property("naturalWidth", 96)
    inspect(root, "face-form")
    root.presses("Site", "main")
    root.sees("Done")
    inspect(root, "face-checklist")

    ada = Person(new_context, width=DESK).opens("/")
    expect(ada.page).to_have_title(f"Home · {NAME}")
    inspect(ada, "face-home")
    ada.page.set_viewport_size({"width": PHONE, "height": 800})
    ada.presses("Site rules")
    ada.sees("One account each.")
    inspect(ada, "face-rules")
    ada.presses("Register")
    ada.page.get_by_label("I accept the site rules").check()
    inspect(ada, "face-register")
    ada.registers("Ada")
    expect(ada.page.get_by_text("Your account", exact=True)).to_be_attached()
