"""Count posts, the fewest posts, and a limit that lifts."""

from datetime import timedelta

import pytest

from games.models import Post, QueueItem
from tests.table import STARCRAFT, start_game, words


def day(clock, **settings):
    table = start_game(clock, STARCRAFT, **settings)
    table.close()
    return table


def counts(table):
    return list(table.game.posts.filter(kind=Post.Kind.NOTICE, title__startswith="Vote count"))


def test_the_count_is_posted_after_every_so_many_posts(clock):
    table = day(clock, count_after_posts=5)
    table.marine.votes(table.cere)
    for n in range(8):
        table.medic.posts(f"Thought {n}")
    assert len(counts(table)) == 1

    table.medic.posts("One more")

    assert len(counts(table)) == 2
    assert "Cere (1) : Marine" in table.member().sees()


def test_a_count_post_shows_no_private_ballot(clock):
    table = day(clock, count_after_posts=5)
    table.marine.votes(table.cere, how="private")
    for n in range(5):
        table.medic.posts(f"Thought {n}")

    [posted] = counts(table)
    assert "Not voting (8)" in posted.html


def test_a_timed_count_is_posted_once_and_only_if_someone_has_posted(clock):
    table = day(clock, count_after=timedelta(hours=6))
    clock.run(hours=6)
    assert counts(table) == []

    table.marine.votes(table.cere)
    clock.run(hours=5)
    assert counts(table) == []

    clock.run(hours=1)
    clock.run(hours=6)
    assert len(counts(table)) == 1


def test_a_player_short_of_the_minimum_is_told_and_then_listed(clock):
    table = day(clock, post_minimum=3)
    for n in range(3):
        table.medic.posts(f"Thought {n}")
    table.marine.posts("Here")
    assert "Post 2 more" in table.marine.sees()
    assert "Post 2 more" not in table.medic.sees()

    table.close()

    due = {i.seat.name: i.text for i in table.game.queue.filter(kind=QueueItem.Kind.DUE)}
    assert due.keys() == STARCRAFT.keys() - {"Medic"}
    assert due["Marine"].startswith("Only 1 of 3 posts during Day 1")
    assert table.dead == set()


def test_a_day_cut_short_asks_for_its_share_of_the_minimum(clock):
    table = day(clock, post_minimum=4)
    table.marine.posts("Here")
    clock.run(hours=12)
    table.mod.submits("dashboard/clock/close/", reason="Enough")

    due = {item.seat.name for item in table.game.queue.filter(kind=QueueItem.Kind.DUE)}
    assert due == STARCRAFT.keys() - {"Marine"}


def test_the_limit_on_posts_lifts_near_the_deadline(clock):
    table = day(clock, post_limit=1, limit_lifts=timedelta(hours=2))
    table.marine.posts("First")
    assert "The limit lifts" in table.marine.sees()
    clock.run_to(table.phase.deadline - timedelta(hours=2, seconds=1))
    assert "You have used your 1 post" in table.marine.posts("Second")

    clock.run(seconds=1)
    table.marine.posts("Second")

    assert "Second" in table.medic.sees()


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"post_limit": 5, "post_minimum": 6}, "above the limit of 5 posts"),
        ({"limit_lifts_0": 1, "limit_lifts_1": "hours"}, "no limit to lift"),
        ({"count_after_0": 1, "count_after_1": "minutes"}, "at least 10 minutes"),
    ],
)
def test_customs_that_cannot_work_are_refused(day_one, settings, error):
    assert error in words(day_one.mod.submits("dashboard/people/", **settings))


def test_a_custom_taken_up_in_mid_game_is_announced(day_one):
    day_one.mod.submits("dashboard/people/", allows_edits="on", allows_wills="on")

    assert "Last wills: Published on death." in day_one.marine.sees()

    day_one.mod.submits("dashboard/people/", allows_edits="on")
    assert "Last wills: off." in day_one.marine.sees()


@pytest.mark.parametrize("game", ["night_one", "guild"])
def test_the_founding_rulesets_have_no_customs_by_default(request, game):
    table = request.getfixturevalue(game)
    rules = table.member().sees("rules/")

    assert not [each for each in ("Twilight", "Whispers", "Last wills", "Pregame") if each in rules]
