"""The archive, a series' table and a member's record."""

import re

from games.models import Game, Series
from games.selectors.afterwards import archive
from tests.afterwards.endings import VILLAGE, game_with_a_roll, short_game, village_night
from tests.table import Member, words


def titles(member, **query):
    page = member.client.get("/archive/", query).text
    return re.findall(r'/story/"><bdi>(.*?)</bdi>', page)


def test_the_archive_finds_a_title_in_any_case_order_or_script(clock):
    for title in ("Тёмная Ночь", "Große Café-Nacht", "100% 人狼の夜"):
        short_game(clock, "town", title=title)
    visitor = Member()

    assert titles(visitor, q="ночь ТЕМНАЯ") == ["Тёмная Ночь"]
    assert titles(visitor, q="\ufeff GROSSE cafe\0") == ["Große Café-Nacht"]
    assert titles(visitor, q="人狼") == titles(visitor, q="%") == ["100% 人狼の夜"]
    assert "No finished game matches" in words(visitor.client.get("/archive/", {"q": "_"}))


def test_the_archive_narrows_by_setup_and_player_and_is_paged(clock, monkeypatch):
    short_game(clock, "town", title="Village")
    space = game_with_a_roll(clock, title="Space")
    visitor = Member()

    assert titles(visitor, setup=space.game.setup.name) == ["Space"]
    assert titles(visitor, player=" aDA ") == ["Village"]
    assert titles(visitor, player="Nobody here") == []
    monkeypatch.setattr(archive, "PAGE", 1)
    assert [titles(visitor, page=n) for n in ("x", 2, 99)] == [["Space"], ["Village"], ["Village"]]


def test_the_archive_holds_only_finished_games_that_the_viewer_may_see(clock):
    closed = short_game(clock, "town", title="Closed", visibility="invitation")
    village_night(clock, title="Running")

    assert titles(Member()) == titles(Member("Stranger"), player="Ada") == []
    assert titles(closed.ada) == titles(closed.mod) == ["Closed"]
    assert closed.member().get("export/json/").status_code == 404


def test_a_series_ranks_its_players_by_the_games_that_the_viewer_may_see(clock):
    league = Series.objects.create(name="Winter league")
    first = short_game(clock, "town", series=league, title="One")
    short_game(clock, series=league, title="Two")
    short_game(clock, "mafia", series=league, title="Closed", visibility="invitation")
    village_night(clock, series=league, title="Running")

    page = first.member().sees("series/")
    assert "1 Ada 1 0 1 50% 1 Cleo 1 0 1 50% 3 Bram 0 1 1 0%" in page
    assert "Closed" not in page
    assert "Running" not in page
    assert "1 Bram 1 1 1 33%" in first.ada.sees("series/")
    assert f"{first.url}series/" in first.member().get("story/").text
    assert f"{first.url}series/" in Member().client.get("/archive/").text


def test_a_record_counts_by_team_and_role_only_what_is_on_the_record(clock):
    ada = short_game(clock, "town", title="Open").ada
    turned = {"Ada": VILLAGE["Dov"], "Bram": VILLAGE["Ada"], "Cleo": VILLAGE["Cleo"]}
    short_game(clock, "town", cast=turned, title="Closed", visibility="invitation")
    short_game(clock, "town", title="Friendly", options=[])
    practice = short_game(clock, "town", title="Rehearsal")
    Game.objects.filter(slug=practice.slug).update(pace=Game.Pace.PRACTICE)
    running = village_night(clock, title="Running", options=["records"], anonymous=True)

    page = words(Member().client.get(ada.user.get_absolute_url()))
    assert "By team Won Lost Drawn Rate Town 1 0 0 100% Mafia 0 1 0 0% By role" in page
    assert re.search(r"Doctor\D* 1 0 0 100% Roleblocker\D* 0 1 0 0%", page)
    assert "Open" in page
    for secret in ("Closed", "Friendly", "Rehearsal", "Running", running.ada.viewer.seat.name):
        assert secret not in page
