"""A host's webhook for their own game."""

import io
import zipfile

import pytest

from games.services.hosting import new_games
from games.services.notices import reminders
from mafia_site.webhooks.models import Webhook
from tests.table import PASSWORD, open_signups, words
from tests.webhooks.chat import TOKEN

DAWN = "The long night: Dawn after Night 1"


def test_a_games_webhook_hears_of_that_game_alone(night_one, own):
    open_signups(night_one.clock, title="Another")
    night_one.close()

    assert own.titles() == [DAWN]
    assert "Working" in night_one.mod.sees("webhook/")


def test_it_hears_of_a_near_deadline(night_one, own):
    night_one.clock.run(hours=23)
    reminders.send_due()

    assert own.titles() == ["The long night: Night 1 ends soon"]


def test_a_host_finds_the_page_at_sign_ups_and_on_the_dashboard(night_one):
    waiting = open_signups(night_one.clock)

    assert f'href="{waiting.url}webhook/"' in waiting.mod.get().text
    assert f'href="{night_one.url}webhook/"' in night_one.mod.get("dashboard/").text
    assert night_one.medic.get("webhook/").status_code == 404


def test_an_address_elsewhere_is_refused_with_the_reason_and_not_repeated(night_one, discord):
    elsewhere = discord.channel(5).address.replace("127.0.0.1", "localhost")
    page = night_one.mod.submits("webhook/", address=elsewhere)

    assert "Only Discord’s own webhooks are allowed" in words(page)
    assert TOKEN not in page.text
    assert not Webhook.objects.exists()


def test_the_address_is_in_no_page_or_export(night_one, own):
    exported = night_one.mod.client.post("/accounts/data/export/", {"password": PASSWORD})
    files = zipfile.ZipFile(io.BytesIO(exported.getvalue()))
    night_one.mod.rules("end", winners="zerg")
    pages = [night_one.mod.get(path) for path in ("webhook/", "log/", "export/json/")]

    assert {page.status_code for page in pages} == {200}
    assert "Webhook …4567" in words(pages[0])
    texts = [*(page.getvalue() for page in pages), *map(files.read, files.namelist())]
    assert TOKEN.encode() not in b"".join(texts)


def test_a_replaced_or_removed_webhook_hears_no_more(night_one, own, discord):
    second = discord.channel(2)
    night_one.mod.submits("webhook/", address=f"{second.address}?thread_id=77")
    night_one.close()
    night_one.mod.submits("webhook/", do="remove")
    night_one.close()

    assert (own.titles(), second.titles()[1:]) == ([], [DAWN])
    assert second.requests[0][0].endswith("?wait=true&thread_id=77")


@pytest.mark.parametrize("status", [401, 404])
def test_a_webhook_that_discord_disowns_is_retired(night_one, own, status):
    own.refuses(status)
    night_one.mod.submits("webhook/", do="test")
    night_one.close()

    assert own.news() == []
    page = night_one.mod.sees("webhook/")
    assert "Last failed: Tue 5 Mar, 12:00 UTC" in page
    assert f"({status})" in page
    assert "Nothing more is sent to it" in page


def test_a_webhook_that_is_also_the_sites_hears_each_thing_once(night_one, own, settings):
    settings.WEBHOOK_URL = own.address.replace("/api/", "/api/v9/")
    night_one.close()

    assert own.titles() == [DAWN]


def test_a_game_that_stops_being_public_sends_nothing_and_takes_no_webhook(clock, discord):
    table, channel = open_signups(clock), discord.channel(1)
    table.mod.submits("webhook/", address=channel.address)
    new_games.change(table.mod.viewer, {"size": table.game.size, "visibility": "invitation"})
    refusal = words(table.mod.submits("webhook/", address=discord.channel(2).address))
    table.mod.submits("call-off/", why="Exams")

    assert "Only a public game can have a webhook" in refusal
    assert (channel.news(), Webhook.objects.get().number) == ([], "1")


def test_the_address_is_forgotten_a_day_after_the_result(night_one, own):
    night_one.mod.rules("abandon")
    told = own.news()[-1]
    night_one.clock.run(days=1)

    assert "The game was abandoned" in told
    assert not Webhook.objects.exists()


def test_changes_and_tests_are_limited_but_removing_is_not(night_one, own):
    for _ in range(9):
        night_one.mod.client.post(f"{night_one.url}webhook/", {"do": "test"})

    assert "The limit is 10 changes" in words(night_one.mod.submits("webhook/", do="test"))
    assert "The webhook is removed" in words(night_one.mod.submits("webhook/", do="remove"))
