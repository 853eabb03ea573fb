"""The players of a finished game vote for awards."""

import io
import json
import re
import zipfile

import pytest

from games.selectors.afterwards import awards
from mafia_site.accounts import deletion
from tests.afterwards.endings import VILLAGE, end, short_game
from tests.snapshots import snapshotted
from tests.table import Member, start_game, words

FOUR = {name: VILLAGE[name] for name in ("Ada", "Bram", "Cleo", "Hal")}


@pytest.fixture
@snapshotted
def over(clock):
    return short_game(clock, "town", cast=FOUR)


def votes(member, **seats):
    chosen = {award.replace("_", "-"): each.key for award, each in seats.items()}
    return words(member.submits("awards/", **chosen))


def close(table):
    table.clock.move_to(table.game.ended_at + awards.OPEN_FOR)


def profile(member):
    return words(Member().client.get(member.user.get_absolute_url()))


def test_the_notice_and_the_ending_lead_to_the_vote(over):
    notice = over.ada.user.notices.first()

    assert notice.text == "The long night is over. Vote for its awards."
    assert "The players vote until Thu 7 Mar, 12:00" in words(over.ada.client.get(notice.path))
    assert notice.path in over.ada.get().text
    assert "Vote for the awards" in over.ada.sees("story/")


def test_the_latest_votes_decide_and_a_tie_shares(over):
    votes(over.ada, best=over.hal, funniest=over.hal)
    assert "Your votes are saved" in votes(over.ada, best=over.cleo, best_loser=over.bram)
    votes(over.bram, best=over.cleo, best_sport=over.ada)
    votes(over.cleo, best=over.hal, best_sport=over.hal)
    assert "Best player" not in profile(over.cleo)

    close(over)

    for page in ("awards/", "story/"):
        told = re.sub(r" [A-Z]{1,2}(?= )", "", over.member().sees(page))  # less avatars' initials
        assert "Best player Cleo Best of the losing side Bram Best sport Ada Hal" in told
    assert "Best player The long night" in profile(over.cleo)
    assert "Best player" not in profile(over.hal)
    assert "Best sport" in profile(over.hal)


def test_a_vote_for_oneself_a_winner_as_loser_or_too_late_is_refused(over):
    assert "Choose one of the players" in votes(over.ada, best=over.ada)
    assert "Choose one of the players" in votes(over.ada, best_loser=over.cleo)
    assert "Only those who held a seat" in votes(over.mod, best=over.ada)
    close(over)

    page = votes(over.ada, best=over.cleo)

    assert "awards has closed" in page
    assert "No awards were given" in page


@pytest.mark.slow
def test_a_pair_has_two_votes_and_one_award_and_the_replaced_and_bots_have_none(clock):
    table = start_game(clock, FOUR, "classic", anonymous=True)
    pal, alias = table.member("Pal"), table.ada.viewer.seat.name
    bot = table.hal.key
    table.mod.submits(f"dashboard/seats/{table.ada.key}/share/", member="Pal")
    table.mod.submits(f"dashboard/seats/{bot}/replace/", bot="on", reason="Ill")
    end(table, "town")

    assert "Only those who held a seat" in votes(table.hal, best=table.ada)
    assert "Choose one of the players" in words(pal.submits("awards/", best=bot))
    assert "Choose one of the players" in votes(pal, best=table.ada)
    votes(pal, funniest=table.cleo)
    votes(table.ada, funniest=table.cleo)
    votes(table.bram, best=table.ada, funniest=table.ada)
    close(table)

    assert f"{alias} Ada & Pal Funniest" in table.member().sees("awards/")
    assert "Best player" in profile(pal)
    assert "Funniest" not in profile(pal)


@pytest.mark.parametrize(
    ("terms", "shown"),
    [({"visibility": "invitation"}, "Best player A game by invitation"), ({"options": []}, "")],
)
def test_a_profile_shows_no_more_of_an_awards_game_than_the_record_does(clock, terms, shown):
    table = short_game(clock, "town", **terms)
    votes(table.ada, best=table.cleo)
    close(table)

    page = profile(table.cleo)

    assert "The long night" not in page
    assert shown in page if shown else "Best player" not in page


def test_a_practice_game_or_a_running_one_has_no_awards(clock, night_one):
    assert short_game(clock, "town", pace="practice").ada.get("awards/").status_code == 404
    assert night_one.medic.get("awards/").status_code == 404


def test_an_end_cannot_be_undone_from_under_the_votes(over):
    over.mod.submits("dashboard/undo/", reason="A slip")

    assert over.game.status == "ended"


def test_a_vote_is_in_its_voters_export_and_outlives_their_account(over):
    votes(over.ada, best=over.cleo)
    content = over.ada.client.post("/accounts/data/export/").getvalue()
    exported = json.loads(zipfile.ZipFile(io.BytesIO(content)).read("award-votes.json"))
    assert exported == [{"game": over.url, "award": "Best player", "for": "Cleo"}]

    deletion.delete(over.ada.user)
    close(over)

    assert "Best player" in profile(over.cleo)
