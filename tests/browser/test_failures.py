import pytest
from playwright.sync_api import expect

from tests.browser.people import Person
from tests.site.troubles import no_room_in

pytestmark = pytest.mark.slow

TOLD = "The site’s disk is full. Nothing was stored."


def test_a_post_that_met_a_full_disk_is_kept_and_sent_again(new_context, day_one):
    medic = Person(new_context, day_one.medic, width=360)
    plain = Person(new_context, day_one.ghost, width=360, java_script_enabled=False)

    with no_room_in("games_post"):
        medic.opens(day_one.url).posts("With scripts")
        medic.sees(TOLD)
        medic.looks("full-disk-toast")
        plain.opens(day_one.url).fills("Your post", "Without scripts")
        plain.presses("Post", "#composer")
        plain.sees(TOLD)
        plain.keeps("full-disk-page")

    expect(medic.page.get_by_label("Your post")).to_have_value("With scripts")
    medic.page.locator("#not-sent").click()
    medic.presses("Post", "#composer")
    medic.sees("With scripts", "article")
    plain.page.reload()
    plain.sees("Without scripts", "article")
