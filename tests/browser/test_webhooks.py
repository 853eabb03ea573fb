import pytest

from tests.browser import standard
from tests.browser.people import PHONE, Person
from tests.table import open_signups
from tests.webhooks.conftest import discord

__all__ = ["discord"]
pytestmark = pytest.mark.slow


def test_a_host_adds_tests_and_removes_a_webhook(new_context, night_one, discord):
    table, channel = open_signups(night_one.clock), discord.channel(1234567)
    host = Person(new_context, table.mod, PHONE).opens(table.url)

    host.presses("Discord")
    host.fills("Webhook address", "not an address")
    host.presses("Add the webhook")
    host.sees("begins with https://")
    host.looks("webhook-refused")
    host.fills("Webhook address", channel.address)
    host.presses("Add the webhook")
    host.sees("on its way")
    assert channel.titles() == ["This channel follows The long night"]

    channel.refuses(503)
    host.presses("Send a test")
    host.sees("Last delivered")
    assert channel.news() == []
    host.page.reload()
    host.sees("Failing")
    host.looks("webhook-failing")
    assert standard.faults(host.page) == []
    host.presses("Remove")
    host.sees("The webhook is removed.")

    night_one.mod.submits("webhook/", address=discord.channel(7654321).address)
    mod = Person(new_context, night_one.mod, color_scheme="dark").opens(
        f"{night_one.url}dashboard/"
    )
    mod.presses("Discord", ".desk-tabs")
    mod.sees("Not tried yet")
    mod.looks("webhook-desk")
    assert standard.faults(mod.page) == []
