"""A game page, a quiet poll and a vote, beside the floor and the forum."""

from statistics import median

from benchmarks import QUICK, floor, forum, seeding
from benchmarks.load import messages, pages, wrk
from benchmarks.load.client import fetch, timed
from benchmarks.load.wrk import Load
from benchmarks.seeding import SeededGame
from benchmarks.table import Row, require
from tests.system.running import Site

# An account may post 30 times a minute, so the votes need hundreds of accounts.
GAMES = 20 if QUICK else 50
POSTS = 500


def rows() -> list[Row]:
    wrk.require_wrk()
    with seeding.serving("mid_game", posts=POSTS - 1, games=GAMES) as (site, games):
        unchanged, changed = zip(*(_around_a_vote(site, game) for game in games), strict=True)
        voting = _voting(site, games[1:])
        before = seeding.call(site, "census")
        with forum.topic_page(seeding.call(site, "last_page")) as topic:
            rate = wrk.rates({"forum": topic, **_reading(site, games[0]), "vote": voting})
        stored = seeding.call(site, "census")["votes"] - before["votes"]
    require(stored >= voting.answered, f"Of {voting.answered} votes, {stored} were stored.")

    def beside(name: str, other: str) -> tuple[str, float]:
        times = rate[name] / rate[other]
        share = f"{times:.1f} times" if times >= 1 else f"1/{1 / times:.1f} of"
        return f"{rate[name]:,.{int(rate[name] < 100)}f} a second: {share} the {other}'s", times

    def against(work: str, name: str, other: str, least: float) -> Row:
        result, times = beside(name, other)
        target = f"{least} times" if least >= 1 else f"1/{1 / least:.0f}"
        return Row(work, result, f"at least {target}", times >= least)

    return [
        Row("The floor", f"{rate['floor']:,.0f} requests a second"),
        Row("The forum, 50 posts", beside("forum", "floor")[0]),
        against("A living player's whole game page, 50 posts", "page", "forum", 10),
        against("The same", "page", "floor", 1 / 5),
        Row(
            "The same just after another's vote, one request at a time",
            f"{1000 * median(changed):.1f} ms, against {1000 * median(unchanged):.1f} ms before it",
        ),
        against("A poll with nothing new", "poll", "floor", 5),
        against("Posting a vote", "vote", "floor", 1 / 10),
    ]


def _around_a_vote(site: Site, game: SeededGame) -> tuple[float, float]:
    """Seconds for a page that was just drawn; and again, once a vote has made its 50th post."""
    reader, voter = game["speakers"][:2]
    page = messages.get(game["path"], reader["cookie"])
    _warming, (_, unchanged), (voted, _), (reply, changed) = timed(
        site.port, page, page, next(pages.votes(game, voter)), page
    )
    require(not pages.objection(voted), f"A vote was refused: {pages.objection(voted)}")
    pages.require_page(reply, reader, POSTS)
    require(pages.counts(reply, POSTS), "A vote is not in the count.")
    return unchanged, changed


def _reading(site: Site, game: SeededGame) -> dict[str, Load]:
    reader = game["speakers"][0]
    cookie = reader["cookie"]
    fetch(site.port, pages.mark_read(game, cookie, POSTS))
    page = fetch(site.port, messages.get(game["path"], cookie))
    pages.require_page(page, reader, POSTS)
    loads = {}
    for name, request, status in [
        ("floor", messages.get(floor.PATH, cookie), 200),
        ("page", messages.get(game["path"], cookie), 200),
        ("poll", pages.poll(page, cookie), 204),
    ]:
        loads[name] = Load(site, [request], reply := fetch(site.port, request))
        require(reply.status == status, f"The {name} answered {reply.status}.")
    return loads


def _voting(site: Site, games: list[SeededGame]) -> Load:
    """Every voter in turn, a game apart, but for the one who has just voted."""
    places = [0, *range(2, len(games[0]["speakers"]))]
    voters = [pages.votes(game, game["speakers"][place]) for place in places for game in games]
    sample = fetch(site.port, next(voters[-1]))
    require(not pages.objection(sample), f"A vote was refused: {pages.objection(sample)}")
    return Load(site, [next(voter) for _turn in range(3) for voter in voters], sample)
