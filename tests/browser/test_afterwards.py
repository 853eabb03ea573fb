import pytest
from playwright.sync_api import expect

from games.models import Series
from tests.afterwards.endings import end, give, village_night
from tests.browser import standard

pytestmark = pytest.mark.slow

PHONE = {"width": 360, "height": 700}


@pytest.fixture
def played(clock):
    league = Series.objects.create(name="W" * 80)
    table = village_night(clock, title="M" * 80, series=league, options=["records"])
    give(table.bram, "kill", table.hal)
    give(table.eve, "swap", table.hal, table.cleo)
    give(table.dov, "block", table.ada)
    give(table.ada, "protect", table.cleo)
    table.close()
    return end(table, "mafia")


def test_the_pages_after_a_game_fit_a_phone_and_pass_axe_and_the_csp(new_context, played):
    page = new_context(viewport=PHONE).new_page()
    faults = standard.errors(page)
    story, *others = (played.url + path for path in ("story/", "dice/", "series/", "export/"))

    for path in [*others, "/archive/", played.ada.user.get_absolute_url(), story]:
        page.goto(path)
        faults += standard.faults(page)
    faults += standard.faults_in_the_dark(page)
    assert faults == []


def test_a_visitor_without_scripts_finds_a_game_and_follows_one_player(new_context, played):
    page = new_context(viewport=PHONE, java_script_enabled=False).new_page()
    page.goto("/archive/")
    page.get_by_label("Player").fill("ada")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("link", name="M" * 80).click()
    expect(page.locator("#night-1 g.track")).to_have_count(5)

    page.get_by_label("Follow one player").select_option(label="Bram")
    page.get_by_role("button", name="Show").click()

    expect(page.locator("#night-1 .stop .name")).to_have_text(["Bram", "Cleo", "Hal"])
