"""Follow every link, as each kind of person, and hold every page to the same standard."""

import html
import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from games.models import Series
from tests.browser import showcase, standard
from tests.browser.people import DESK, PHONE, Person
from tests.table import Member, open_signups

# Pages of one route that differ by these are different pages.
VARIES_BY = ("kind", "action", "section", "name")


def pages(member, starts, seen):
    """One address for each page that can be reached from these, and that nobody has seen yet."""
    waiting, wanted, tried, found = list(starts), set(starts), set(), []
    while waiting:
        address = waiting.pop(0)
        match = resolve(urlsplit(address).path)
        page = (match.url_name, *(match.kwargs.get(name) for name in VARIES_BY))
        if page in seen | tried and address not in wanted:
            continue
        wanted.discard(address)
        tried.add(page)
        reply = member.client.get(address, follow=True)
        assert reply.status_code == 200, address
        if reply.streaming or "html" not in reply["Content-Type"] or reply.redirect_chain:
            continue
        seen.add(page)  # only now: a page that sent a visitor to sign in is still to be seen
        found.append(address)
        waiting += map(html.unescape, re.findall(r'<a [^>]*?href="(/[^"#]*)', reply.text))
    return found


def faults(person, address):
    page = person.page
    page.set_viewport_size({"width": PHONE, "height": 800})
    page.goto(address)
    found = standard.faults(page)
    person.keeps(re.sub(r"\W+", "-", address).strip("-"))
    page.set_viewport_size({"width": DESK, "height": 800})  # It shows what a phone folds away.
    found += standard.faults_in_the_dark(page)
    person.keeps(re.sub(r"\W+", "-", address).strip("-") + "-desk")
    return found + [f"{address}: {fault}" for fault in person.faults]


def players_and_visitors(clock):
    day, night = showcase.starcraft(clock), showcase.mage_guild(clock)
    tabs = [f"{day.url}?tab={tab}" for tab in ("role", "votes", "players")]
    hive = day.url + day.orla.channel("Hive")
    yield Member(), ["/", "/accounts/login/", open_signups(clock).url]
    yield day.ada, ["/", day.url, *tabs, "/setups/"]
    yield day.orla, [hive]
    yield night.kit, [night.url, f"{night.url}?tab=role"]


def moderators(clock):
    day, night = showcase.starcraft(clock), showcase.mage_guild(clock)
    starts = [f"{night.url}dashboard/", f"{night.url}dashboard/review/", f"{day.url}dashboard/"]
    yield day.mod, [*starts, f"{day.url}?as=1", open_signups(clock, "mage-guild").url]
    yield Member("Root", is_staff=True), ["/admin/"]


def afterwards(clock):
    over = showcase.mage_guild(clock, series=Series.objects.create(name="Winter league"))
    over.close()
    over.mod.rules("end", winners=["town"])
    yield over.ada, [over.url, f"{over.url}story/", "/archive/", over.ada.user.get_absolute_url()]


@pytest.mark.slow
def test_no_page_has_a_fault_for_axe_or_scrolls_sideways(new_context, clock):
    seen, found = set(), []
    for scene in (players_and_visitors, moderators, afterwards):
        for member, starts in scene(clock):
            person = Person(new_context, member)
            for address in pages(member, starts, seen):
                found += faults(person, address)
            person.page.close()
    found += faults(Person(new_context), "/no-such-page/")

    assert len(seen) > 60
    assert not found, "\n".join(found)
