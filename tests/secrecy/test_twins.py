"""Two games that differ only in what a viewer may not know look the same to that viewer."""

from collections import ChainMap

import pytest

from tests.secrecy.afterwards import afterwards
from tests.secrecy.aliases import aliases
from tests.secrecy.catalogue import catalogue
from tests.secrecy.customs import customs
from tests.secrecy.guild import guild
from tests.secrecy.reactions import in_private, under_aliases
from tests.secrecy.starcraft import starcraft
from tests.secrecy.themes import cards_in_flips, partial_flips, untold
from tests.secrecy.worlds import assert_none, leaks, leaks_to_groups

pytestmark = pytest.mark.usefixtures("_outputs")

NAMING = ("home", "profiles", "admin_games", "activity", "revisions", "vote_history", "archive")


def pages(route, method):
    return method == "GET" and "handle" not in route.parameters


def people(route, method):
    return method == "GET" and ("pk" in route.parameters or route.name in NAMING)


def play(route, method):
    away = ("/accounts/", "/admin/", "/setups/", "/studio/", "/games/new/", "/api/")
    return not (route.is_for_moderators or route.pattern.startswith(away))


def api(route, method):
    return route.is_api or route.name == "export_data"


def api_reads(route, method):
    return (route.is_api and method == "GET") or route.name == "export_data"


def orders(route, method):
    return route.name in ("order", "withdraw")


def channels(route, method):
    return route.name in ("game", "graveyard", "home", "search")


def writers(route, method):
    reads = ("game", "iso", "search", "revisions", "mentions", "bookmarks", "api_posts", "api_game")
    return route.name in ("quote_post", "export_data") or (method == "GET" and route.name in reads)


def reactors(route, method):
    reads = ("game", "iso", "api_posts", "who_reacted")
    return route.name in ("react", "api_reactions", "export_data") or (
        method == "GET" and route.name in reads
    )


def cards(route, method):
    return api_reads(route, method) or route.name in ("rules", "catch_up", "notes", "home")


def count(route, method):
    return route.name in ("past_count", "vote_history", "activity")


def side_talk(route, method):
    names = ("game", "live", "search", "mentions", "spectate", "whisper", "story", "log", "notices")
    return route.name in names or api_reads(route, method)


def flavour(route, method):
    return route.name in ("theme", "theme_picture", "rules", "search") or api_reads(route, method)


def endings(route, method):
    return route.name == "theme_picture" or records(route, method)


def records(route, method):
    return route.name in ("story", "log", "search", "picture", "export_json", "export_html")


# The viewers of a group share a pair of games. Each takes a glance at every moment of the story,
# and at the moments named tries these routes. `make soak` takes each to every route, always.
GROUPS = {
    starcraft: [
        {
            "visitor": {},
            "member": {"day": api_reads},
            "elsewhere": {},
            "staff": {"night in review": pages},
        },
        {"host": {"day": play}, "medic": {"night": orders}, "victim": {"day": api_reads}},
        {"cerebrate": {"night": api}, "infested": {"night": channels}},
        {"hybrid": {"night": orders}, "replaced": {"day": channels, "second night": api_reads}},
    ],
    guild: [
        {"woman": {}, "buried": {"second day": channels}},
        {
            "angel": {"second night": orders, "second day": count},
            "immune": {"day": api},
            "resurrected": {},
        },
        {"thinker": {"day": count}, "silenced": {}, "unburied": {"second night": channels}},
    ],
    catalogue: [
        {"ghost": {"the medium has gone": writers}},
        {"cop": {"parlour": cards}, "goon": {"parlour": channels}, "visitor": {}},
        {"guest": {"parlour": channels}, "traitor": {"parlour": cards}, "victim": {}},
    ],
    customs: [
        {"bystander": {"twilight": side_talk}, "member": {"twilight": side_talk}, "visitor": {}},
        {"second": {"twilight": side_talk}},
        {"spectator": {"twilight": side_talk}},
        {"informed": {"twilight": side_talk}},
    ],
    aliases: [{"staff": {"day": people}, "player": {"day": api_reads}, "visitor": {}}],
    in_private: [
        {"ghost": {"reacted": reactors}},
        {"bystander": {"reacted": reactors}, "visitor": {}},
    ],
    under_aliases: [{"player": {"reacted": reactors}, "visitor": {}}],
    cards_in_flips: [{"player": {"dawn": flavour}, "visitor": {}}],
    partial_flips: [{"player": {"dawn": flavour}, "visitor": {}}],
    untold: [{"player": {"over": endings}, "visitor": {}}],
    afterwards: [{"player": {"over": records}, "visitor": {}}],
}
EVERYONE = [(story, who) for story in GROUPS for group in GROUPS[story] for who in group]
# The share of each route's requests that `make soak` sends at each moment. At 1 it takes hours.
ONE_IN = 12


@pytest.mark.parametrize(
    ("story", "groups"),
    [
        pytest.param(starcraft, GROUPS[starcraft][1:2], id="starcraft"),
        pytest.param(starcraft, GROUPS[starcraft][0:3:2], id="others", marks=pytest.mark.slow),
        pytest.param(starcraft, GROUPS[starcraft][3:], id="hybrid", marks=pytest.mark.slow),
        pytest.param(guild, GROUPS[guild], id="guild", marks=pytest.mark.slow),
        pytest.param(catalogue, GROUPS[catalogue][:1], id="medium", marks=pytest.mark.slow),
        pytest.param(catalogue, GROUPS[catalogue][1:2], id="flips", marks=pytest.mark.slow),
        pytest.param(catalogue, GROUPS[catalogue][2:], id="traitor", marks=pytest.mark.slow),
        pytest.param(customs, GROUPS[customs][:1], id="customs", marks=pytest.mark.slow),
        pytest.param(customs, GROUPS[customs][1:], id="watchers", marks=pytest.mark.slow),
        pytest.param(aliases, GROUPS[aliases], id="aliases"),
        pytest.param(
            in_private, GROUPS[in_private], id="private-reactions", marks=pytest.mark.slow
        ),
        pytest.param(
            under_aliases, GROUPS[under_aliases], id="alias-reactions", marks=pytest.mark.slow
        ),
        pytest.param(
            cards_in_flips, GROUPS[cards_in_flips], id="theme-cards", marks=pytest.mark.slow
        ),
        pytest.param(
            partial_flips, GROUPS[partial_flips], id="theme-partial", marks=pytest.mark.slow
        ),
        pytest.param(untold, GROUPS[untold], id="theme-untold", marks=pytest.mark.slow),
        pytest.param(afterwards, GROUPS[afterwards], id="afterwards"),
    ],
)
def test_viewers_cannot_tell_two_games_apart_by_their_secrets(clock, story, groups):
    viewers, swept = ChainMap(*groups), []

    def look(scene, who, moment):
        if moment not in viewers[who]:
            return {}
        swept.append(moment)
        return scene.sweep(viewers[who][moment])

    assert_none(leaks_to_groups(clock, story, groups, look))
    assert len(swept) == 2 * sum(map(len, viewers.values()))


@pytest.mark.soak
@pytest.mark.parametrize(("story", "who"), [*EVERYONE, (guild, "visitor"), (starcraft, "former")])
def test_no_route_at_any_moment_tells_a_viewer_a_secret(clock, story, who):
    def look(scene, who, moment):
        return scene.sample(f"{story.__name__} {who} {moment}", ONE_IN)

    assert_none(leaks(clock, story, [who], look))
