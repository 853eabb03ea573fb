"""A closed theme game of 13, from sign-up to reveal, with every custom on."""

import re
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

from tests.browser import standard
from tests.browser.people import DESK, PHONE, Person
from tests.browser.test_themes import attach
from tests.table import Member, Table
from tests.thread.thread import gif

pytestmark = pytest.mark.slow
OTHERS = ["Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Io", "Jo", "Kit", "Lu", "Max"]


def check(person, name):
    person.looks(f"theme-game-{name}-{person.page.viewport_size['width']}")
    assert not standard.faults(person.page), name


def opens_channel(person, name):
    person.page.locator("#channels").get_by_role("link", name=name).click()


def hosts(host, clock):
    page = host.opens("/games/new/").page
    page.get_by_role("link", name="Cop 13er").click()
    host.fills("Name of the game", "A Study in Fog")
    for fold in ("Switches", "Pregame, twilight and other customs"):
        page.get_by_role("heading", name=fold, exact=True).click()
    page.locator("[name=switches][value=closed]").check()
    page.locator("[name=switches][value=hammer]").check()
    numbers = {"pregame_length_0": 12, "confirmations": 11, "twilight_length_0": 1}
    numbers |= {"post_limit": 20, "limit_lifts_0": 2, "post_minimum": 2, "count_after_posts": 5}
    for name, number in numbers.items():
        page.locator(f"[name={name}]").fill(str(number))
    for label in ("Last wills", "Whispers", "Let two people"):
        page.get_by_label(label).check()
    host.chooses("Who may talk in the spectators’ channel", "Those members, and the dead")
    check(host, "form")
    host.presses("Open sign-ups")
    host.sees("Twilight")
    table = Table(urlparse(page.url).path, clock)
    table.mod = host.member.at(table)
    return table


def writes_the_theme(host):
    host.presses("Theme")
    host.presses("Write Opening post")
    host.fills("Text", "## Baker Street\n\nThe fog has not lifted for **three days**.")
    host.presses("Save")
    host.chooses("When", "Dusk")
    host.presses("Write a story")
    host.fills("Text", "The lamplighter makes his round.")
    host.presses("Save")
    for place, name in [("Cop (Town)", "Holmes"), ("Vanilla (Mafia) 1", "Moriarty")]:
        host.presses(f"Write {place}")
        host.fills("Character's name", name)
        attach(host, "Picture", "teal", (400, 500))
        host.fills("Text", f"You are *{name}*.")
        host.fills("Safe claim", "Mrs Hudson is not in this game.")
        host.fills("Story of their death", f"{name} goes over the falls.")
        host.presses("Save")
    host.presses("Show characters in flips")


def reviews(host, reviewer, table):
    host.opens(table.url).presses("Reviewers")
    host.fills("Invite a reviewer, by nickname", "Rev")
    host.presses("Invite")
    reviewer.opens(host.page.url).presses("Accept, and never play it")
    reviewer.page.get_by_text("The theme: stories and characters").click()
    reviewer.sees("Moriarty")
    reviewer.fills("Your comment", "Fair, and good fun.")
    reviewer.presses("Comment")
    reviewer.sees("Fair, and good fun.")
    check(reviewer, "review")
    reviewer.opens(table.url).sees("You cannot join.")
    reviewer.page.close()


def signs_up(host, ada, una, table):
    """Ada and Una share the Cop's seat, and Bo is Moriarty."""
    ada.sees("The fog has not lifted")
    ada.presses("Join this game")
    ada.fills("Your comment", "Will anyone mentor me?")
    ada.presses("Comment")
    una.sees("Will anyone mentor me?")
    una.presses("Share a seat…")
    una.presses("Ask them")
    ada.presses("Agree")
    ada.sees("Ada and Una")
    check(ada, "signup")
    for name in ["Bo", *OTHERS]:
        table.players[name] = table.member(name)
    table.bo.submits("join/")
    host.opens(f"{table.url}theme/").presses("Assign seats")
    host.chooses("Ada", "Cop")
    host.chooses("Bo", "Vanilla (Mafia) 1")
    host.presses("Save")
    host.sees("Saved.")
    for name in OTHERS:
        table.players[name].submits("join/")


def confirms(host, ada, una, table):
    ada.sees("Pregame", "#bar")
    ada.presses("Confirm", "#bar")
    ada.sees("You are Holmes")
    check(ada, "pregame")
    ada.presses("I have read my role")
    ada.sees("Confirmed: 1 of the 11 needed")
    opens_channel(una, "Our seat")
    una.posts("Check Bo first.", "Send in private")
    una.sees("Check Bo first.", "#posts")
    for name in ["Bo", *OTHERS[:9]]:
        table.players[name].submits("confirm/")
    table.clock.run(seconds=1)
    ada.sees("Day 1", "#bar")
    host.opens(f"{table.url}dashboard/").sees("Did not confirm their role")


def talks(host, ada, una, table):
    ada.tab("thread")
    file = {"name": "wave.gif", "mimeType": "image/gif", "buffer": gif().read()}
    ada.page.get_by_label("Your post").fill(
        "[color=red]Bo[/color] worries me.\n\n| Who | Read |\n|---|---|\n| Bo | Bad |\n\n"
    )
    ada.page.locator("#composer input[type=file]").set_input_files(file)
    expect(ada.page.get_by_label("Your post")).to_have_value(re.compile("picture:"))
    ada.presses("Post", "#composer")
    for drawn in (".ink-red", "table", ".animation"):
        expect(ada.page.locator(f"#posts {drawn}")).to_be_visible()
    una.opens(table.url).page.locator("#posts .by-player .react").click()
    una.presses("👍", ".reaction-set")
    ada.sees("👍 1", "#posts")
    host.opens(table.url).sees("written by Ada")

    ada.tab("players")
    ada.presses("Whisper…")
    ada.chooses("To", "Cy")
    ada.fills("Your whisper", "Trust me.")
    ada.presses("Whisper")
    ada.sees("Trust me.", "#posts")
    host.sees("Ada whispers to Cy.")
    ada.tab("role")
    ada.presses("Write one")
    ada.fills("Your will", "I was the detective.")
    ada.presses("Save my will")
    ada.sees("I was the detective.", "#will")

    host.opens(f"{table.url}dashboard/").presses("Channels")
    host.presses("Open a channel…")
    host.fills("Name of the channel", "The club")
    for name in ("Ada", "Di"):
        host.page.get_by_label(name, exact=True).check()
    check(host, "room")
    host.presses("Open it")
    host.presses("Add one…")
    host.fills("Their nickname", "Wyn")
    host.presses("Add an informed spectator")
    check(host, "channels")
    ada.tab("thread")
    opens_channel(ada, "The club")
    ada.posts("A quiet place.", "Send in private")
    ada.sees("A quiet place.", "#posts")


def eliminates_bo(ada, table):
    table.bo.submits("will/", will="You have not heard the last of me.")
    ada.opens(table.url).votes("Bo")
    for name in OTHERS[:6]:
        table.players[name].votes(table.bo)
    table.clock.run(seconds=1)
    ada.sees("Twilight", "#bar")
    ada.posts("Goodbye, Professor.")
    ada.sees("Vote count, Day 1", "#posts")
    ada.sees("Goodbye, Professor.", "#posts")
    check(ada, "twilight")
    table.close()
    for told in ("The lamplighter", "Moriarty goes over the falls", "not heard the last of me"):
        ada.sees(told, "#posts")
    ada.does_not_see("Mrs Hudson", "#posts")
    check(ada, "dusk")


@pytest.mark.parametrize("width", [PHONE, DESK])
def test_a_veteran_hosts_a_closed_theme_game(new_context, clock, width):
    def person(member):
        return Person(new_context, member, width)

    host, wyn = person(Member("Mod")), Member("Wyn")
    table = hosts(host, clock)
    writes_the_theme(host)
    reviews(host, person(Member("Rev")), table)
    ada, una = (person(table.member(name)).opens(table.url) for name in ("Ada", "Una"))
    for step in (signs_up, confirms, talks):
        step(host, ada, una, table)
    una.page.close()
    eliminates_bo(ada, table)

    table.bo.submits("spectate/")
    table.bo.posts("I had two friends.", "Spectators")
    val = person(table.member("Val")).opens(table.url)
    val.presses("Spectators…")
    val.sees("can never take a seat")
    val.presses("Enter for good")
    val.sees("I had two friends.")
    val.posts("Do tell.", "Send in private")
    val.sees("Do tell.", "#posts")
    check(val, "spectators")
    val.page.close()
    informed = person(wyn).opens(table.url)
    opens_channel(informed, "The club")
    informed.sees("A quiet place.")
    check(informed, "informed")
    informed.page.close()
    ada.does_not_see("Spectators", "#channels")

    table.mod.rules("end", winners="town")
    opens_channel(ada, "Spectators")
    ada.sees("Do tell.")
    ada.presses("Afterwards")
    ada.sees("Mrs Hudson")
    ada.presses("Dice")
    ada.sees("Bo was assigned")
    assert "The lamplighter" in table.member().sees()
    assert "Holmes goes over the falls" not in table.member().sees() + ada.member.sees("story/")


def test_a_channel_with_one_long_word_for_a_name_fits_a_phone(new_context, day_one):
    room = {"name": "W" * 40, "seats": day_one.marine.key, "hours": "always"}
    day_one.mod.submits("dashboard/channels/new/", **room)
    marine = Person(new_context, day_one.marine, PHONE).opens(day_one.url)

    expect(marine.page.locator("#channels .badge")).to_be_in_viewport(ratio=1)
    marine.looks("long-channel")
