"""The leaderboard and the member list with 50,000 rated members, against 500."""

from benchmarks import seeding
from benchmarks.load import growth, messages, wrk
from benchmarks.load.client import fetch
from benchmarks.load.wrk import Load
from benchmarks.table import Row, require
from tests.system.running import Site

LARGE, SMALL = 50_000, 500


def rows() -> list[Row]:
    wrk.require_wrk()
    with (
        seeding.serving("league", members=LARGE) as (large, in_large),
        seeding.serving("league", members=SMALL) as (small, in_small),
    ):
        pairs = {
            name: (_load(large, in_large, name), _load(small, in_small, name))
            for name in in_large["pages"]
        }
        return growth.compare(pairs, f"{LARGE:,} members against {SMALL}")


def _load(site: Site, seeded: dict, name: str) -> Load:
    reply = fetch(site.port, request := messages.get(seeded["pages"][name], seeded["cookie"]))
    listed = reply.text.partition("<main")[2].count('href="/members/') - 1  # less the footer's
    require(reply.status == 200 and listed == 50, f"{name}: {reply.status}, {listed} members.")
    require(('rel="prev"' in reply.text) == ("deep" in name), f"{name} starts in the wrong place.")
    return Load(site, [request], reply)
