"""A site saved by an earlier version opens in this one, and its games play on."""

import re
from datetime import timedelta
from zipfile import ZipFile

import pytest
import time_machine
from django.utils import timezone

from games.models import Game, Heartbeat, Seat, Tenure
from games.selectors.afterwards import replay
from games.services.clock import closing, heartbeat, sweep
from games.services.locking import lock
from games.studio.models import Draft
from mafia_site.backups import restoring
from tests.data.mid_play import FIXTURE, GAMES, KEY
from tests.table import Clock, Member, Table

LOST = timedelta(days=3, microseconds=5)


def test_the_fixture_holds_no_real_key():
    with ZipFile(FIXTURE) as archive:
        keys = {name: archive.read(name) for name in archive.namelist() if "keys/" in name}
    assert keys == {"keys/secret-key": KEY.encode()}


def standing():
    return {(g.setup_key, g.phase.kind, g.phase.status) for g in Game.objects.all()}


def open_pages(table):
    mod = table.member("Mod")
    player = table.member("Medic" if table.game.setup_key == "starcraft" else "Angel")
    for path in ("rules/", "dashboard/", "story/"):
        assert mod.get(path).status_code == 200
    assert "given back" in player.sees() or table.phase.status == "review"
    assert "keeper says hello" in player.sees("search/", q="LIGHTHOUSE")
    images = set(re.findall(rf'src="({table.url}(?:pictures|avatars)/[^"]+)"', player.get().text))
    assert len(images) == 2
    assert {player.client.get(each)["Content-Type"] for each in images} == {"image/webp"}


def play_out(clock, slugs):
    """Bots take every seat, and the other games wait."""
    games = Game.objects.filter(slug__in=slugs)
    for other in Game.objects.exclude(slug__in=slugs):
        other.phases.update(due_at=None)
    Seat.objects.filter(game__in=games).update(is_bot=True)
    Tenure.objects.filter(seat__game__in=games).update(user=None)
    for game in games:
        with lock(game.pk) as table:
            closing.queue_work(table)
    clock.run(seconds=1)
    for _ in range(100):
        if not games.filter(status="running"):
            break
        clock.run(days=2)
    for game in games.all():
        assert game.status == "ended"
        assert replay.rebuild(game) == game.state


@pytest.mark.parametrize(
    "played",
    [
        pytest.param(("starreview",), marks=pytest.mark.slow),
        pytest.param(tuple(GAMES), marks=pytest.mark.soak),
    ],
    ids=["one game", "every game"],
)
def test_a_site_in_mid_play_is_restored_and_plays_on_to_the_end(folder, played):
    restoring.restore(FIXTURE)

    assert standing() == {
        *((s, kind, "open") for s in ("starcraft", "mage-guild") for kind in ("night", "day")),
        ("starcraft", "night", "review"),
        ("mage-guild", "day", "review"),
    }
    for game in Game.objects.all():
        assert replay.rebuild(game) == game.state
    due = {game.slug: game.phase.due_at for game in Game.objects.all()}

    with time_machine.travel(Heartbeat.objects.get().at + LOST, tick=False) as traveller:
        clock = Clock(traveller)
        sweep.sweep()  # before any web process is up
        heartbeat.beat()
        assert {g.slug: g.phase.due_at - LOST for g in Game.objects.all()} == due
        assert min(due.values()) < timezone.now()

        for slug in GAMES:
            open_pages(Table(f"/games/{slug}/", clock))
        assert "Brood War" in Member("Mod").client.get(Draft.objects.get().get_absolute_url()).text
        play_out(clock, played)
