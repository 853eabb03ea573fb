"""The sign-up thread, a review and a shared seat, in browsers."""

import pytest
from playwright.sync_api import expect

from games import setups
from games.studio import services as studio
from tests.browser import standard
from tests.browser.people import DESK, PHONE, Person
from tests.hosting.test_reviewers import closed_game
from tests.table import Member

pytestmark = pytest.mark.slow


def is_sound(person, name):
    for width in (DESK, PHONE):
        person.page.set_viewport_size({"width": width, "height": 800})
        person.looks(f"{name}-{width}")
    assert not standard.faults(person.page)


def comments(person, text):
    person.fills("Your comment", text)
    person.presses("Comment")


def test_two_members_talk_at_sign_up_and_share_a_seat(new_context, clock):
    table = closed_game(clock, allows_pairs=True)
    ada = Person(new_context, table.member("Ada"), PHONE).opens(table.url)
    bo = Person(new_context, table.member("Bo"), PHONE, java_script_enabled=False).opens(table.url)
    ada.presses("Join this game")
    comments(ada, "I am **new**. Will anyone mentor me?")
    ada.sees("Will anyone mentor me?", "#signup-comments")
    expect(ada.page.get_by_label("Your comment")).to_have_value("")
    ada.fills("Your comment", "Half a thought")

    comments(bo, "> Will anyone mentor me?\n\nGladly.")
    bo.presses("Share a seat…")
    bo.fills("A name for the two of you", "Two Heads")
    bo.keeps("share")
    bo.presses("Ask them")

    ada.sees("Gladly.")
    ada.sees("asks to share your seat")
    expect(ada.page.get_by_label("Your comment")).to_have_value("Half a thought")
    is_sound(ada, "asked")
    ada.presses("Agree")
    ada.sees("Ada and Bo as Two Heads")
    mod = Person(new_context, table.mod).opens(table.url)
    mod.presses("Remove #2")
    mod.sees("This comment was removed.")
    is_sound(mod, "signup")


def reviews(host, colleague, name):
    host.fills("Invite a reviewer, by nickname", "Rev")
    host.presses("Invite")
    host.sees("Invited")
    colleague.opens(host.page.url)
    is_sound(colleague, f"{name}-warning")
    colleague.presses("Accept, and never play it")
    comments(colleague, "One **doctor** would steady it.")
    colleague.sees("would steady it")
    is_sound(colleague, f"{name}-reviewer")
    host.page.reload()
    host.sees("would steady it")
    is_sound(host, f"{name}-host")


def test_a_colleague_reviews_a_cast_and_a_draft(new_context, clock):
    table = closed_game(clock, visibility="invitation")
    draft = studio.create(table.mod.user, setups.builtin_source("starcraft"), "Copied")
    mod, rev = Person(new_context, table.mod), Person(new_context, Member("Rev"))

    mod.opens(table.url).presses("Reviewers")
    reviews(mod, rev, "cast")
    rev.sees("Insane Cop")
    mod.opens(draft.get_absolute_url()).presses("Review")
    reviews(mod, rev, "draft")
    rev.opens(table.url).sees("You cannot join.")
