"""The opening post, the house rules, and stories for a dawn or a dusk."""

from dataclasses import replace
from datetime import timedelta

import pytest

from games import setups
from games.models import Watcher
from games.selectors.theme import book
from games.services import limits
from tests.table import STARCRAFT, open_signups, start_game, words
from tests.theme.writing import picture, pictures_in, saved, writes


@pytest.fixture
def closed(clock):
    table = open_signups(clock, "classic", switches=["closed"])
    saved(writes(table, "opening", "It was a **dark** night.", picture=picture()))
    saved(writes(table, "rules", "- Be kind"))
    return table


def start(table):
    table.mod.submits("signups/", do="add-bots")


@pytest.mark.parametrize("path", ["", "rules/"])
def test_a_visitor_reads_the_opening_and_house_rules_of_a_closed_game(closed, path):
    visitor = closed.member()
    page = visitor.get(path)

    assert "<strong>dark</strong>" in page.text
    assert "House rules Be kind" in words(page)
    assert visitor.get(pictures_in(page)[0])["Content-Type"] == "image/webp"


def test_the_opening_is_the_first_post(closed):
    start(closed)

    first, second = closed.game.posts.filter(channel="thread").order_by("number")[:2]
    assert first.plain == "It was a dark night. House rules Be kind"
    assert second.title == "The game begins"


def test_a_later_change_to_the_house_rules_is_shown_and_announced(closed):
    start(closed)
    writes(closed, "rules", "No riddles")

    thread = closed.member().sees()
    assert "No riddles" in thread
    assert "Be kind" not in thread
    assert "The house rules have changed" in thread


def test_flavour_stays_text(closed):
    writes(closed, "opening", "<script>alert(1)</script> {{ secret }} **vote Ada**")

    page = closed.member().get().text
    assert "&lt;script&gt;alert(1)&lt;/script&gt; {{ secret }}" in page
    assert 'class="vote"' not in page


def test_a_preview_saves_nothing_and_keeps_its_picture(closed):
    page = writes(closed, "dusk-1", "The *sun* set.", preview="yes", picture=picture("red"))

    assert "<em>sun</em>" in page.text
    assert "](picture:" in page.text
    assert not closed.game.stories.filter(occasion="dusk-1")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Kept " + "x" * 20_000, "at most 20,000 characters"),
        (f"Kept ![a](picture:{'0' * 20}-4x4)", "not this theme's"),
    ],
    ids=["long", "picture"],
)
def test_a_bad_text_is_refused_and_kept(closed, text, why):
    page = words(writes(closed, "opening", text))

    assert why in page
    assert text in page


def test_a_file_that_is_no_picture_is_refused_and_the_text_kept(closed):
    file = picture()
    file.file.truncate(10)

    page = writes(closed, "opening", "Kept words", picture=file)

    assert "Kept words" in page.text
    assert "has-error" in page.text


def test_stories_have_a_limit(closed, monkeypatch):
    monkeypatch.setattr(limits, "STORIES", replace(limits.STORIES, most=1))
    saved(writes(closed, "dawn-1", "One"))

    assert "The limit is 1 stories" in words(writes(closed, "dawn-2", "Two"))


def test_only_moderators_find_the_theme_page(night_one):
    assert "theme/" in night_one.mod.get().text
    assert night_one.medic.get("theme/").status_code == 404
    assert night_one.medic.submits("theme/write/opening/", text="Mine").status_code == 404


def test_a_reviewer_reads_the_theme_until_the_deal(closed):
    writes(closed, "dawn-1", "Fog", picture=picture("red"))
    reviewer, secret = closed.member("Rev"), pictures_in(closed.mod.get("theme/"))[-1]
    assert reviewer.get(secret).status_code == 404
    since = closed.game.created_at
    Watcher.objects.create(game=closed.game, user=reviewer.user, part="reviewer", since=since)

    theme = book.read(reviewer.viewer)
    assert ("Fog" in theme.tales[0].html, theme.may_edit) == (True, False)
    assert reviewer.get(secret).status_code == 200
    start(closed)
    assert book.read(reviewer.viewer) is None


def test_a_dawns_story_opens_its_report_and_no_other(night_one):
    writes(night_one, "dawn-1", "The *fog* lifted.", picture=picture())
    writes(night_one, "dusk-1", "The sun set.")
    [address] = pictures_in(night_one.mod.get("theme/"))
    assert night_one.medic.get(address).status_code == 404

    assert night_one.close().startswith("The fog lifted. Nobody died")
    assert night_one.medic.get(address).status_code == 200
    assert "The sun set" not in night_one.medic.sees()
    assert night_one.close().startswith("The sun set.")


def test_a_story_is_in_the_review_and_waits_for_it(clock):
    table = start_game(clock, STARCRAFT, review_hold=timedelta(hours=1))
    writes(table, "dawn-1", "The fog lifted.")
    table.close()

    assert "The fog lifted. Change this on the Theme page" in table.mod.sees("dashboard/review/")
    assert "The fog" not in table.medic.sees()
    assert "The fog lifted." in table.close()


def test_a_story_for_a_past_dawn_is_refused(day_one):
    assert "That report has gone out" in words(writes(day_one, "dawn-1", "Too late"))


def test_a_setups_flavour_is_formatted_on_its_card(clock):
    source = setups.builtin_source("starcraft")
    old = setups.load(source).build().roles["medic"].description
    table = start_game(clock, STARCRAFT, source=source.replace(old, "A **steady** <b>hand</b>."))

    for path in ("", "rules/"):
        assert "A <strong>steady</strong> &lt;b&gt;hand" in table.medic.get(path).text
