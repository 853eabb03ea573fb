from datetime import timedelta

import pytest

from tests.browser import standard
from tests.browser.people import PHONE, Person
from tests.table import open_signups
from tests.theme.test_assigning import cast_of
from tests.theme.writing import portrays, writes
from tests.thread.thread import gif

pytestmark = pytest.mark.slow


def test_long_names_fit_and_the_opening_plays(new_context, live_server, clock):
    table = open_signups(clock, "classic", pregame_length=timedelta(hours=12), confirmations=3)
    ada = table.member("Ada")
    ada.submits("join/")
    portrays(table, next(iter(cast_of(table))), name="W" * 80)
    writes(table, "opening", "Fog.\n[hr]\nRain.", picture=gif())

    host = Person(new_context, table.mod, PHONE).opens(f"{table.url}theme/")
    name = host.page.locator("summary bdi").bounding_box()
    assert name["x"] + name["width"] < PHONE
    assert not standard.faults(host.page)
    host.opens(table.url).presses("Reviewers")
    host.page.get_by_text("The theme: stories").click()
    host.looks("theme-review")

    table.mod.submits("signups/", do="add-bots")
    player = Person(new_context, ada, PHONE).opens(table.url)
    player.looks("theme-pregame")
    assert player.page.locator(".animation img").get_attribute("src").endswith("?play")
    assert player.page.locator(".bar-clock").bounding_box()["height"] < 40  # two lines
