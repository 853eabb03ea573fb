"""How often each team has really won, on a setup's page."""

from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games import setups
from games.models import Seat, WinTally
from games.services.hosting import signups
from games.simulation import play, shipped_figures
from games.studio import services as studio
from games.studio.balance import running
from games.studio.balance import services as balance
from games.studio.balance.models import Run
from tests.afterwards.endings import end, short_game
from tests.table import Member, open_signups, words


def started(clock, setup="classic", people=3, **settings):
    table = open_signups(clock, setup, **{"size": 3, "starts_when_full": False, **settings})
    for name in ("Ada", "Bo", "Cy", "Di", "Ed")[:people]:
        table.players[name] = table.member(name)
        signups.join(table.players[name].viewer)
    signups.fill_with_bots(table.mod.viewer)
    signups.start_now(table.mod.viewer)
    return table


def rates(setup="classic"):
    return words(Member().client.get(f"/setups/{setup}/")).rpartition("Who wins")[2]


def simulated(name, team):
    return round(100 * shipped_figures.stored()[name][team] / shipped_figures.GAMES)


def test_real_wins_stand_beside_the_simulators_with_a_caution(clock):
    for winner in ("town", "mafia", "town"):
        end(started(clock), winner)
    end(started(clock, people=4, size=4))

    page = rates()

    town, mafia = (simulated("classic/mountainous/3", team) for team in ("town", "mafia"))
    assert f"3 players Winner Here Simulator Town 67% (2) {town}% Mafia 33% (1) {mafia}%" in page
    assert "3 games here. That is too few to judge by" in page
    assert "Draw 100% (1)" in page.partition("4 players")[2]


@pytest.mark.slow
def test_a_game_that_is_hidden_off_the_record_or_unfinished_leaves_no_trace(clock):
    before = rates("starcraft")

    for terms in ({"visibility": "invitation"}, {"options": []}, {"pace": "practice"}):
        end(started(clock, "starcraft", people=1, size=8, **terms), "zerg")
    started(clock, "starcraft", people=1, size=8).mod.rules("abandon")

    assert rates("starcraft") == before
    assert f"Zerg {simulated('starcraft/standard/10', 'zerg')}%" in before


@pytest.mark.slow
def test_games_with_bots_an_edited_cast_or_a_switch_are_said_to_be_left_out(clock):
    end(started(clock, people=2), "town")
    end(started(clock, switches=["mandatory-kill"]), "town")
    short_game(clock, "town")

    page = rates()

    assert "So far 3 games are left out" in page
    assert "No game has counted yet" in page


@pytest.mark.slow
def test_a_published_setup_counts_its_own_version_and_shows_its_authors_simulation(clock):
    draft = studio.create(Member("Author").user, setups.builtin_source("mage-guild"), "A copy")
    studio.publish(draft, draft.versions.get())
    key = draft.library_slug
    for source in (draft.source, f"{draft.source}\n# An earlier version"):
        table = open_signups(clock, key, source=source, size=7, options=["records"])
        for name in "ABCDEFG":
            signups.join(table.member(name * 2).viewer)
        end(table, "town")
    assert "Simulator" not in rates(key)

    balance.start(draft, cast="standard", players=7, switches=[], policy="uniform", games=2)
    results = play(running.trial_of(Run.objects.get()), range(2))
    Run.objects.update(status=Run.Status.DONE, results=results.as_json())

    page = rates(key)
    assert "So far 1 game is left out" in page
    assert "1 game here." in page
    assert "2 simulated games, by uniform bots" in page


@pytest.mark.slow
def test_an_upgrade_counts_earlier_games_as_their_ends_would_have(clock):
    def counted():
        tallies = WinTally.objects.order_by("players", "is_standard")
        rows = tallies.values_list("cast_plan", "players", "is_standard", "games", "wins")
        return list(rows), list(Seat.objects.filter(modkilled=True))

    table = started(clock, people=5, size=5, cast_plan="vengeful")
    state = table.game.state
    town = next(key for key, seat in state.seats.items() if seat.casting.team == "town")
    table.mod.rules("modkill", SimpleNamespace(key=town))
    if not table.game.is_over:
        end(table, "town")
    end(started(clock, people=2))
    before = counted()
    WinTally.objects.all().delete()
    Seat.objects.update(modkilled=False)

    [name] = (each for each in migrations() if each.endswith("_avoiding_refusing_and_awards"))
    upgrade = import_module(f"games.migrations.{name}").count_ended_games
    upgrade(apps, SimpleNamespace(connection=connection))

    assert counted() == before
    assert [len(each) for each in before] == [2, 1]


def migrations():
    return [each.name for each in iter_modules(import_module("games.migrations").__path__)]


def test_every_built_in_cast_has_a_figure_at_every_size():
    assert shipped_figures.stored().keys() == shipped_figures.trials().keys()


@pytest.mark.soak
def test_the_figures_are_those_of_todays_rules():
    """If not, run `python -m games.simulation.shipped_figures`."""
    found = {name: shipped_figures.wins(each) for name, each in shipped_figures.trials().items()}

    assert found == shipped_figures.stored()
