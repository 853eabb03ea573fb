from datetime import timedelta

import pytest

from tests.browser.people import PHONE, Person
from tests.table import STARCRAFT, start_game


@pytest.mark.slow
def test_a_host_s_bad_week(new_context, clock):
    game = start_game(clock, STARCRAFT, review_hold=timedelta(hours=1))
    dashboard = f"{game.url}dashboard/"
    mod = Person(new_context, game.mod).opens(dashboard)
    ghost = Person(new_context, game.ghost, PHONE).opens(game.url)

    # A night is corrected in review.
    game.hyb.orders("attack", game.marine)
    game.high.orders("mental-probe", game.inf)
    mod.presses("What if")
    mod.chooses("Who does what", "Hyb: Attack")
    mod.page.get_by_label("Ghost", exact=True).check()
    mod.presses("Try it")
    mod.sees("1/2 (50%)")
    mod.looks("what-if")
    mod.presses("Overview")
    game.close()
    ghost.sees("Closed", "#bar")
    mod.presses("Review it")
    mod.sees("Marine died")
    mod.presses("Change who dies…")
    mod.chooses("Player", "Marine")
    mod.page.get_by_label("Survives, whatever happens").check()
    mod.fills("Reason", "The Medic's order reached me by email")
    mod.presses("See what it would do")
    mod.looks("ruling")
    mod.presses("Confirm")
    mod.sees("Nobody died")
    mod.looks("review")
    mod.presses("Publish now…")
    mod.presses("Publish Night 1 now")
    ghost.sees("Nobody died", "#posts")
    ghost.does_not_see("Marine died")

    # A player vanishes, and is replaced in the middle of the day.
    game.high.votes(game.inf)
    newcomer = Person(new_context, game.member("Nell"), PHONE).opens(game.url)
    newcomer.tab("players")
    newcomer.presses("Offer to replace a player")
    leaver = Person(new_context, game.high).opens(game.url)
    mod.page.locator("#grid").get_by_role("link", name="High").click()
    mod.presses("Prod")
    mod.sees("High has been prodded")
    mod.looks("seat")
    mod.presses("View as")
    mod.sees("Viewing as High")
    mod.looks("view-as")
    mod.page.go_back()
    mod.presses("Replace…")
    mod.fills("Reason", "No answer to the prod")
    mod.presses("Replace")
    leaver.sees("You are watching")
    leaver.does_not_see("Infested Marine")
    newcomer.sees("Catch up", "#players")  # Their open page reloads itself as the seat's.
    newcomer.opens("/notices/").page.get_by_role("link", name="Catch up here").click()
    newcomer.sees("You are High")
    newcomer.sees("Infested Marine", ".results")
    newcomer.sees("Your vote:")
    newcomer.looks("catch-up")

    # The day is closed by mistake, and undone.
    mod.presses("Close now…")
    mod.presses("Close Day 1 now")
    mod.presses("Publish now…")
    mod.presses("Publish Day 1 now")
    ghost.sees("Inf was eliminated", "#posts")
    ghost.posts("That was quick.")
    ghost.sees("That was quick.", "#posts")
    mod.presses("Undo the last close…")
    mod.sees("Inf was eliminated")
    mod.page.get_by_label("Let players change their orders").check()
    mod.fills("How many", "6")
    mod.fills("Reason", "Closed by mistake")
    mod.sees("Paused, with 6 hours on the clock")
    mod.looks("undo")
    mod.presses("Undo it")
    ghost.sees("The close of Day 1 is undone", "#posts")
    ghost.sees("Undone", "#posts")
    ghost.sees("That was quick.", "#posts")
    mod.presses("Resume…")
    mod.presses("Resume the game")
    ghost.sees("The game has resumed", "#posts")

    # The game is paused across its deadline.
    clock.run(hours=4)
    mod.presses("Pause…")
    mod.presses("Pause the game")
    ghost.sees("2 hours on the clock", "#bar")
    clock.run(days=2)
    mod.presses("Resume…")
    mod.presses("Resume the game")
    clock.run(hours=1, minutes=59)
    assert (str(game.phase), game.phase.status, game.dead) == ("D1", "open", set())
    clock.run(minutes=1)
    clock.run(hours=1)
    ghost.sees("Night 2", "#bar")
    ghost.looks("bad-week-phone")
    assert game.dead == {"Inf"}

    mod.presses("Log")
    mod.sees("Closed by mistake")
    mod.looks("log")
    Person(new_context, game.mod, PHONE).opens(dashboard).looks("dashboard-phone")
