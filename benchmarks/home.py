"""The home page of a site with 10,000 games and 50,000 members, against 1/100 of that."""

import re

from benchmarks import seeding
from benchmarks.load import growth, messages, wrk
from benchmarks.load.client import fetch
from benchmarks.load.wrk import Load
from benchmarks.table import Row, require
from tests.system.running import Site

LARGE, SMALL = 10_000, 100


def rows() -> list[Row]:
    wrk.require_wrk()
    with (
        seeding.serving("community", games=LARGE) as (large, in_large),
        seeding.serving("community", games=SMALL) as (small, in_small),
    ):
        census = seeding.call(large, "census")
        pairs = {
            "The home page, signed in": (_load(large, in_large), _load(small, in_small)),
            "The home page, signed out": (_load(large, ""), _load(small, "")),
        }
        for pair in pairs.values():
            many, few = (len(set(re.findall(r'href="/games/\w+/', x.sample.text))) for x in pair)
            require(many == few > 12, f"One home page lists {many} games, and the other {few}.")
        sizes = "{games:,} games and {members:,} members against 1/100".format(**census)
        return growth.compare(pairs, sizes)


def _load(site: Site, cookie: str) -> Load:
    reply = fetch(site.port, request := messages.get("/", cookie))
    require(reply.status == 200, f"The home page answered {reply.status}.")
    require(("My games" in reply.text) == bool(cookie), "The home page mistakes who is looking.")
    return Load(site, [request], reply)
