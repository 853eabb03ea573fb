"""The leaderboard, seasons, and a rating on a profile."""

import io
import json
from zipfile import ZipFile

import pytest

from mafia_site import outbox
from mafia_site.accounts import standing
from tests.ratings.playing import board, crowd, link, play, points, profile, rows, sees
from tests.table import Member, words


def hides(member, hidden="yes"):
    return words(member.client.post("/accounts/rating/", {"hidden": hidden}, follow=True))


def starts(root, name):
    return words(root.client.post("/admin/ratings/", {"name": name}, follow=True))


def test_a_profile_and_the_leaderboard_give_a_members_rating(town_won):
    mine = sees(town_won.bram, "/leaderboard/")

    assert "1473 · rank 5 · won 0 of 1" in sees(Member(), profile("Bram"))
    assert "Your rating: 1473 · rank 5" in mine
    assert "Bram You 1473" in mine
    assert "season" not in mine.lower()


def test_a_hidden_rating_is_seen_only_by_its_member_and_leaves_no_gap(town_won, root):
    assert "1527 · hidden from others" in hides(town_won.ada)

    assert [rank for rank, _, _ in board()] == [1, 1, 1, 4]
    assert "Rating" not in sees(root, profile("Ada")).replace("Leaderboard", "")
    assert "Your rating: 1527" in sees(town_won.ada, "/leaderboard/")

    assert "1527 · rank 1" in hides(town_won.ada, "no")
    assert board()[-1] == (5, "Bram", 1473)


def test_a_rating_stays_hidden_through_a_new_season_a_game_and_a_rebuild(town_won, clock, root):
    hides(town_won.ada)
    starts(root, "Spring")
    play(clock, "town")
    assert "Ada" not in points() | points("/leaderboard/seasons/1/")

    root.client.post("/admin/ratings/rebuild/")
    hides(town_won.cleo)
    outbox.run_due()

    assert set(points()) == set(points("/leaderboard/seasons/1/")) == {"Bram", "Dov", "Eve"}


def test_a_ban_shows_on_the_leaderboard_only_if_an_administrator_hides_the_rating(town_won, root):
    before, hide = board(), f"/admin/members/{town_won.ada.user.pk}/rating/"
    assert root.client.post(hide).status_code == 404

    standing.ban(town_won.ada.user, "Spam")
    assert board() == before

    root.client.post(hide)
    assert [rank for rank, _, _ in board()] == [1, 1, 1, 4]


def test_a_season_starts_afresh_and_is_kept_when_the_next_begins(town_won, clock, root):
    assert "Spring has begun" in starts(root, "  Spring ")
    assert board("/leaderboard/seasons/1/") == []
    play(clock, "mafia")
    assert "This season 15" in sees(Member(), profile("Bram"))
    clock.run(hours=1)
    starts(root, "Summer")

    assert "Bram 15" in sees(root, "/leaderboard/seasons/1/")
    assert "1 of 1" in sees(root, "/leaderboard/seasons/1/")
    assert "1 of 2" in sees(root, "/leaderboard/")
    assert "Past seasons Spring" in sees(root, "/leaderboard/")
    assert board("/leaderboard/seasons/2/") == []
    assert root.client.get("/leaderboard/seasons/3/").status_code == 404


def test_a_season_needs_a_name_of_its_own_and_can_be_renamed(root):
    starts(root, "Sprnig")
    root.client.post("/admin/ratings/seasons/1/", {"name": "Spring"})

    assert "already a season called “Spring”" in starts(root, "SPRING")
    assert "Give the season a name" in starts(root, " ")
    assert "the limit is 60" in starts(root, "s" * 61)


@pytest.mark.parametrize("path", ["", "rebuild/", "seasons/1/"])
def test_only_an_administrator_manages_ratings(root, path):
    starts(root, "Spring")

    assert Member("Ada").client.post(f"/admin/ratings/{path}", {"name": "Mine"}).status_code == 404


def test_pages_lead_both_ways_and_a_tie_keeps_its_rank_across_them(db):
    crowd([1700 - n for n in range(45)] + [1600] * 10 + [1500 - n for n in range(50)])
    get = Member().client.get
    first = get("/leaderboard/")
    second = get(link(first, "next"))
    third = get(link(second, "next"))

    listed = rows(first) + rows(second) + rows(third)
    assert [rank for rank, _, _ in listed] == [*range(1, 46), *[46] * 10, *range(56, 106)]
    assert len({name for _, name, _ in listed}) == 105
    assert link(first, "prev") is link(third, "next") is None
    assert rows(get(link(third, "prev"))) == rows(second)
    assert rows(get(link(second, "prev"))) == rows(first)


@pytest.mark.parametrize("after", ["x", "9" * 30, "0", "\x00"])
def test_a_link_that_leads_nowhere_gives_the_top(town_won, after):
    assert rows(Member().client.get("/leaderboard/", {"after": after})) == board()


def test_a_members_export_holds_their_ratings(town_won):
    hides(town_won.ada)
    with ZipFile(io.BytesIO(town_won.ada.client.post("/accounts/data/export/").getvalue())) as file:
        found = json.loads(file.read("ratings.json"))

    assert found["hidden"]
    assert [(each["season"], each["rating"]) for each in found["ratings"]] == [(None, 1527)]
