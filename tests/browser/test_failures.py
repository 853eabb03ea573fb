from urllib.parse import urljoin

import pytest
from django.conf import settings
from playwright.sync_api import expect

from mafia_site.accounts import sign_ins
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


def test_a_post_from_a_page_older_than_its_sign_in_is_kept_over_a_reload(new_context, day_one):
    medic = Person(new_context, day_one.medic, width=360).opens(day_one.url)
    renewed = {"name": settings.CSRF_COOKIE_NAME, "value": "a" * 32}
    medic.page.context.add_cookies([{**renewed, "url": urljoin(medic.page.url, "/")}])

    medic.posts("Still here")
    medic.sees("This page is out of date, so nothing was sent.")
    medic.looks("stale-page")
    medic.page.reload()

    expect(medic.page.get_by_label("Your post")).to_have_value("Still here")
    medic.presses("Post", "#composer")
    medic.sees("Still here", "article")


def test_a_page_signed_out_from_elsewhere_gives_up_its_secrets(new_context, day_one):
    cere = Person(new_context, day_one.cere).opens(day_one.url)
    cere.sees("Your vote counts for nothing")

    sign_ins.end_others(day_one.cere.user, None)

    cere.page.wait_for_url("**/login/**")
    cere.does_not_see("counts for nothing")
