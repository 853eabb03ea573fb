"""Which games are rated and when, and that a rebuild gives the same figures."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.models import Game
from games.ratings.models import Edge, Progress, Rating, Tally
from games.ratings.services import rating, seasons
from games.services.hosting import signups
from mafia_site import outbox
from mafia_site.accounts import deletion
from mafia_site.outbox.models import Job
from tests.afterwards.endings import end, undo_last_close
from tests.ratings.playing import begin, board, exact, play, points, sees
from tests.table import open_signups

WON, LOST = 1527, 1473


def rebuilt():
    call_command("rebuild_ratings", stdout=StringIO())
    return exact()


def test_winners_rise_and_losers_fall_and_equals_share_a_rank(town_won):
    town = [(1, name, WON) for name in ("Ada", "Cleo", "Dov", "Eve")]

    assert board() == [*town, (5, "Bram", LOST)]


def test_a_game_is_rated_once_however_often_its_job_runs(town_won):
    before = exact()
    outbox.queue("ratings", {})

    assert outbox.run_due() == 1
    assert exact() == before


def test_the_end_of_a_game_cannot_be_undone(town_won):
    """If it could, ratings would have to follow."""
    with pytest.raises(Exception, match="This game is over"):
        undo_last_close(town_won)


@pytest.mark.parametrize(
    "change",
    [
        {"options": []},
        {"pace": "practice"},
        {"status": "abandoned"},
        {"status": "running"},
        {"visibility": "invitation"},
        {"visibility": "private"},
    ],
)
def test_only_a_public_game_on_the_record_that_was_played_out_counts(town_won, change):
    Game.objects.update(**change)

    assert rebuilt() == []


def test_a_modkill_is_a_loss_and_a_seat_counts_for_its_last_player(clock):
    table = begin(clock)
    table.mod.rules("modkill", table.ada)
    signups.join(table.member("Nell").viewer)
    table.mod.submits(f"dashboard/seats/{table.cleo.key}/replace/", newcomer="Nell", reason="Away")
    end(table, "town")
    outbox.run_due()

    assert points() == {"Nell": WON, "Dov": WON, "Eve": WON, "Ada": LOST, "Bram": LOST}


def test_four_people_among_bots_are_not_rated(clock):
    table = open_signups(clock, "classic", size=7, options=["records"])
    for name in ("Ada", "Bram", "Cleo", "Dov"):
        signups.join(table.member(name).viewer)
    signups.fill_with_bots(table.mod.viewer)
    end(table, "town")
    outbox.run_due()

    assert Progress.objects.get().games == 1
    assert "Nobody is listed yet" in sees(table.mod, "/leaderboard/")


def test_the_admins_button_rebuilds_the_same_figures_and_shows_the_old_meanwhile(
    town_won, clock, root
):
    seasons.start("Spring")
    play(clock, "mafia")
    before = exact()

    root.client.post("/admin/ratings/rebuild/")
    rating.step()
    assert "being rebuilt" in sees(root, "/admin/ratings/")
    assert exact() == before
    Rating.objects.filter(edition=1).update(mu=9)
    outbox.run_due()

    assert exact() == before
    assert "being rebuilt" not in sees(root, "/admin/ratings/")
    assert not any(model.objects.filter(edition=1) for model in (Rating, Tally, Edge))
    assert not Job.objects.exists()


def test_a_game_that_turns_up_late_is_rated_in_its_place(town_won, clock):
    table = begin(clock)
    clock.move_to(timezone.now() - timedelta(minutes=5))
    end(table, "mafia")
    outbox.run_due()
    running = exact()

    assert points()["Bram"] < 1500  # since his loss is now the later game
    assert {each[4] for each in running} == {2}
    assert rebuilt() == running


def test_after_an_account_is_deleted_the_figures_are_those_of_a_rebuild(town_won, clock):
    play(clock, "mafia")
    deletion.delete(town_won.ada.user)
    assert [rank for rank, _, _ in board()] == [1, 2, 2, 2]

    outbox.run_due()

    assert set(points()) == {"Bram", "Cleo", "Dov", "Eve"}
    assert exact() == rebuilt()
