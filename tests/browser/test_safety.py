"""From a rude post to a ban, at a phone and a desk."""

import pytest

from tests.browser import standard
from tests.browser.people import DESK, PHONE, Person
from tests.safety.reporting import administrator, reports, says
from tests.table import PASSWORD, STARCRAFT, start_game


def holds_up(person, name):
    person.looks(name)
    assert not standard.faults(person.page), name


@pytest.mark.slow
def test_a_player_reports_a_post_and_an_administrator_bans_its_writer(new_context, clock):
    table = start_game(clock, STARCRAFT)
    table.close()
    number = says(table.hyb, "You are all fools, and I know where Ghost lives.")
    reports(table.medic, table.hyb, "profile/", game="none", words="Look at that signature")

    ghost = Person(new_context, table.ghost, PHONE).opens(table.url)
    ghost.presses("Report", f"#post-{number}")
    ghost.presses("report it to the site’s administrators")
    ghost.page.get_by_label("Harassment or threats").check()
    ghost.fills("In your own words", "It scared me")
    holds_up(ghost, "safety-form")
    ghost.presses("Send the report")
    ghost.sees("Your report is sent")
    ghost.keeps("safety-sent")
    ghost.opens(table.hyb.user.get_absolute_url()).presses("Report this member")
    holds_up(ghost, "safety-member-form")

    root = Person(new_context, administrator(), PHONE).opens("/admin/")
    root.presses("Reports 2 waiting")
    holds_up(root, "safety-queue")
    root.page.set_viewport_size({"width": DESK, "height": 800})
    root.presses("A post by Hyb")
    root.page.get_by_text("Ban…").click()
    root.fills("Reason", "Threats")
    root.chooses("For how long", "A week")
    holds_up(root, "safety-case")
    root.presses("Ban this member")
    root.presses("The profile of Hyb")
    root.presses("Hyb", "dl")
    root.page.set_viewport_size({"width": PHONE, "height": 800})
    holds_up(root, "safety-history")

    hyb = Person(new_context).opens("/accounts/login/")
    hyb.fills("Nickname or email", "Hyb")
    hyb.fills("Password", PASSWORD)
    hyb.presses("Sign in", "main")
    hyb.sees("has banned this account until")
