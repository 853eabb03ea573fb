"""A site made by the first release, 116e4a3, opens in this one, and its games play on.

If a change to the engine fails these, list it in `games.engine.corrections`.
"""

import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
import time_machine

from games.engine import corrections
from games.engine.close.resolution import Resolution
from games.models import Game, Heartbeat
from games.ratings.models import Progress
from games.selectors.afterwards import fairness, replay
from games.selectors.moderating import log
from games.services.clock import heartbeat, timing
from games.services.hosting import signups
from mafia_site import outbox
from mafia_site.backups import restoring
from tests.data.first_release import FINISHED, FIXTURE, RUNNING
from tests.data.mid_play import KEY
from tests.data.test_mid_play import play_out
from tests.table import Clock, Table

ROLLS = {"starover": 10, "guildover": 1, "fairover": 8}


@pytest.fixture
def clock(folder):
    restoring.restore(FIXTURE)
    with time_machine.travel(Heartbeat.objects.get().at, tick=False) as traveller:
        heartbeat.beat()
        yield Clock(traveller)


def at(slug, clock):
    table = Table(f"/games/{slug}/", clock)
    table.mod = table.member("Mod")
    return table


def checks_out(table):
    found = fairness.check(table.member("Ada").viewer)
    assert found.differences == [], table.slug
    assert found.holds, table.slug
    return found


def draws_afterwards(table):
    ada, game = table.member("Ada"), table.game
    for path in ("", "rules/", "log/", "votes/history/", "export/"):
        assert ada.get(path).status_code == 200, (table.slug, path)
    assert "from this secret" in ada.sees("dice/")
    story, transcript = ada.sees("story/"), ada.get("export/html/").getvalue().decode()
    for death in game.events.filter(kind="died", void=False):
        assert " ".join(death.text.split()) in story
    assert all(name in transcript for name in game.names.values())
    export = json.loads(ada.get("export/json/").getvalue())
    assert {seat["name"] for seat in export["seats"] if not seat["alive"]} == table.dead


def test_the_fixture_holds_no_real_key():
    with ZipFile(FIXTURE) as archive:
        keys = {name: archive.read(name) for name in archive.namelist() if "keys/" in name}
    assert keys == {"keys/secret-key": KEY.encode()}


def test_the_site_opens_and_its_finished_games_check_out(clock):
    started = Game.objects.exclude(status="signup")
    assert {game.slug for game in started if game.is_over} == set(FINISHED)
    assert {game.slug for game in started if not game.is_over} == set(RUNNING)
    assert {game.rules_version for game in started} == {1}
    assert Game.objects.get(slug="signup").rules_version is None

    for game in started.filter(slug__in=RUNNING):
        assert replay.rebuild(game) == game.state
    for slug in FINISHED:
        assert len(checks_out(Table(f"/games/{slug}/", clock)).rolls) == ROLLS.get(slug, 0)


@pytest.mark.slow
def test_the_upgrade_sets_about_rating_the_finished_games(clock):
    outbox.run_due()

    ended = Game.objects.filter(status="ended", visibility="public")
    assert Progress.objects.get().games == ended.count() > 0


@pytest.mark.slow
def test_the_finished_games_can_be_read_and_downloaded(clock):
    for slug in FINISHED:
        draws_afterwards(at(slug, clock))

    assert "The candles gutter, all at once." in at("guildover", clock).mod.sees("story/")
    assert "Masquerade" in at("maskedover", clock).mod.sees("series/")


@pytest.mark.slow
def test_the_finished_games_outlive_a_correction_that_changes_nearly_every_phase(
    clock, monkeypatch
):
    harmless = corrections.Correction("Nobody dies.", lambda played: played.kind != "start")
    monkeypatch.setattr(
        Resolution, "doom", lambda res, seat, *_: res.explain("spared", target=seat)
    )
    assert not fairness.check(at("starover", clock).mod.viewer).holds

    monkeypatch.setattr(corrections, "CORRECTIONS", (*corrections.CORRECTIONS, harmless))

    for slug in FINISHED:
        table = at(slug, clock)
        marked = {phase.name for phase in checks_out(table).older_phases}
        for death in table.game.events.filter(kind="died", void=False):
            assert table.mod.viewer.narrator.phase(death.phase.turn) in marked
        assert replay.rebuild(table.game) == table.game.state


@pytest.mark.slow
def test_each_running_game_plays_on_to_its_end_by_its_frozen_setup(clock):
    for slug in RUNNING:
        table = at(slug, clock)
        for path in ("", "rules/"):
            assert (
                table.member("Ada" if slug == "practice" else "Bram").get(path).status_code == 200
            )
        for path in ("dashboard/", "dashboard/review/", "story/") if slug != "practice" else ():
            assert table.mod.get(path).status_code == 200
    paused = at("classicpaused", clock).mod.viewer
    timing.resume(paused, "Back", seen=log.mark(paused))
    signups.fill_with_bots(at("signup", clock).mod.viewer)
    clock.run_to(at("starheld", clock).phase.due_at + timedelta(seconds=1))

    play_out(clock, (*RUNNING, "signup"))

    for slug in (*RUNNING, "signup"):
        checks_out(at(slug, clock))
    draws_afterwards(at("fairon", clock))
    assert "Static fills the channel." in at("starheld", clock).mod.sees("story/")
    # Its author has since blunted the knives in the studio.
    stabs = at("fairon", clock).game.events.filter(kind="roll", data__purpose="kill:stab")
    assert {roll.data["odds"][0] for roll in stabs} == {"3/4"}
    assert stabs.filter(phase__number__gt=1).exists()
