"""The cap holds against real threads on real connections."""

from functools import partial

import pytest

from games import setups
from games.models import Call, Game
from games.selectors.filling import coming
from games.services.filling import approving, openings
from games.services.hosting import new_games, signups
from mafia_site.accounts import standing
from tests.filling.lobby import administrator, hosts
from tests.play.test_races import race
from tests.table import Member

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def test_games_made_or_made_public_at_once_never_pass_the_cap(clock):
    administrator(cap=2)
    hidden = [hosts(clock, f"Hidden{n}", visibility="invitation") for n in range(3)]
    terms = Game.objects.values("title", "cast_plan", "size", "minimum")[0]
    terms |= Game.objects.values("day_length", "night_length")[0]
    source, public = setups.builtin_source("classic"), {"visibility": "public", **terms}

    race(
        *(partial(new_games.change, each.mod.viewer, public) for each in hidden),
        *(partial(new_games.create, Member(n).user, "classic", source, terms) for n in "ABC"),
    )

    assert coming.taking_signups().count() == 2
    assert len({each.queue_rank for each in coming.queued()}) == 4


def test_clocks_hosts_and_administrators_at_once_open_each_game_once(clock):
    administrator(cap=1)
    tables = [hosts(clock, f"Game{n}") for n in range(6)]
    signups.call_off(tables[0].mod.viewer, "")

    race(
        *[openings.open_due] * 3,
        partial(approving.move_up, tables[3].mod.viewer),
        partial(approving.move_up, tables[4].mod.viewer),
        partial(signups.call_off, tables[2].mod.viewer, ""),
        partial(standing.ban, tables[4].mod.user, "Spam"),
    )
    openings.open_due()

    [opened] = coming.taking_signups()
    assert opened.title in {"Game1", "Game3"}  # Game3, if Game2 left before it moved up.
    assert Call.objects.filter(game=opened).count() == 1
