"""Reacting through the pages, and reading what stands."""

import re

from tests.table import HTMX


def reacts(member, number, emoji="👍", channel=None, *, back=False, **more):
    """Gives the reason if it is refused, and otherwise nothing."""
    path = member.channel(channel) if channel else ""
    form = {"phase": member.table.serial, "take_back" if back else "emoji": emoji, **more}
    reply = member.client.post(f"{member.table.url}{path}posts/{number}/react/", form, headers=HTMX)
    assert reply.status_code in (204, 409), reply.status_code
    return reply.text


def shown(page):
    """Each reaction in this HTML as "👍 Ada, Bo", with a star if it is the reader's own."""
    chips = re.findall(r'<(?:a|button) ([^>]*)title="([^"]*)">(\S+) \d+</', page)
    return [f"{emoji} {names}{'*' * ('take_back' in tag)}" for tag, names, emoji in chips]


def seen_by(member, channel=None):
    return shown(member.get(member.channel(channel) if channel else "").text)
