"""These only parse. Nothing here is stored or called."""

import pytest

from mafia_site.webhooks import addresses

HOOK = "/api/webhooks/123/hush-T_0"


@pytest.mark.parametrize(
    "typed",
    [
        f"https://discord.com{HOOK}",
        f" HTTPS://Discord.COM:443{HOOK}/\r\n",
        f"<https://discordapp.com{HOOK}>",
        "https://canary.discord.com/api/v9/webhooks/123/hush-T_0?wait=false",
    ],
)
def test_an_address_is_the_same_however_it_was_pasted(typed):
    found = addresses.parse(typed)

    assert (found.number, found.token, found.thread) == ("123", "hush-T_0", "")


def test_a_thread_is_another_place_on_the_same_line():
    channel, thread = f"https://discord.com{HOOK}", f"https://discord.com{HOOK}?thread_id=9"

    assert addresses.parse(thread).url.endswith("/v10/webhooks/123/hush-T_0?wait=true&thread_id=9")
    assert addresses.parse(thread) != addresses.parse(channel)
    assert addresses.line_of(thread) == addresses.line_of(channel)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (f"http://discord.com{HOOK}", "begins with https://"),
        (f"discord.com{HOOK}", "begins with https://"),
        (f"https://example.org#discord.com{HOOK}", "has no #"),
        (f"https://discord.com:8443{HOOK}", "Only Discord’s own"),
        (f"https://ada@discord.com{HOOK}", "Only Discord’s own"),
        (f"https://discord.com@example.org{HOOK}", "Only Discord’s own"),
        (f"https://discord.com.example.org{HOOK}", "Only Discord’s own"),
        (f"https://example.org\\.discord.com{HOOK}", "Only Discord’s own"),
        (f"https://d\u0456scord.com{HOOK}", "Only Discord’s own"),
        (f"https://disc\nord.com{HOOK}", "Only Discord’s own"),
        ("https://discord.com/channels/123/456", "not a webhook’s address"),
        (f"https://discord.com{HOOK}/../../users", "not a webhook’s address"),
        (f"https://discord.com{HOOK}/github", "not a webhook’s address"),
        (f"https://discord.com{HOOK}?thread_id=first", "only ?thread_id="),
        (f"https://discord.com{HOOK}?thread_id=1&thread_id=2", "only ?thread_id="),
    ],
)
def test_any_other_address_is_refused_with_the_reason(typed, reason):
    with pytest.raises(addresses.NotAllowed) as refusal:
        addresses.parse(typed)

    assert reason in str(refusal.value)
    assert "hush" not in str(refusal.value)
