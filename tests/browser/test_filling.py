"""The queue, an advert and a second run, in browsers."""

import pytest

from tests.browser.people import PHONE, Person
from tests.browser.test_before_day_one import is_sound
from tests.filling.lobby import a_moment_passes, administrator, arranges, hosts
from tests.table import STARCRAFT, Member, start_game

pytestmark = pytest.mark.slow


def test_a_game_is_approved_waits_its_turn_and_opens_on_its_host_s_page(new_context, clock):
    first, root = hosts(clock, "Harbour lights"), administrator(approves=True, cap=1)
    arranges(root, hosts(clock, "The salt mine", description="Newcomers are welcome."), "approve")
    table = hosts(clock, "Moonlit", "Ada")
    host = Person(new_context, table.mod, PHONE).opens(table.url)
    admin = Person(new_context, root).opens("/admin/")
    admin.presses("Queue")
    is_sound(admin, "queue-admin")

    admin.presses("Approve")
    admin.presses("Move up")
    host.sees("Number 1 in the queue")
    is_sound(host, "queue-host")
    is_sound(admin.opens("/coming/"), "queue-coming")

    first.mod.submits("call-off/")
    a_moment_passes()
    host.sees("Start now")


def test_a_moderator_finds_a_replacement_and_runs_the_game_again(new_context, clock):
    table = start_game(clock, STARCRAFT)
    administrator(cap=1)
    for title in ("Harbour lights", "The salt mine"):
        hosts(clock, title)
    mod = Person(new_context, table.mod).opens(f"{table.url}dashboard/people/")
    mod.presses("Advertise for a replacement")
    mod.sees("Withdraw the advert")

    ada = Person(new_context, Member("Ada"), PHONE).opens("/")
    is_sound(ada, "advert-home")
    ada.page.get_by_role("link", name="The long night").first.click()
    ada.presses("Offer to replace a player")
    ada.sees("Leave the waiting list")
    is_sound(ada, "advert-game")

    table.mod.rules("abandon")
    mod.opens(table.url).presses("Run it again")
    mod.sees("Invite its players")
    is_sound(mod, "again")
    mod.presses("Make the game")
    mod.sees("Number 2 in the queue")
