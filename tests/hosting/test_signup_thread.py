"""The thread on the sign-up page."""

import json

import pytest

from games.selectors.hosting import comments
from tests.data.test_leaving import exported, has_left
from tests.limits.conftest import lower
from tests.live.test_queries import queries
from tests.polling import poll_of
from tests.table import HTMX, open_signups, words

__all__ = ["lower"]
THREAD = "signup-thread/"


@pytest.fixture
def table(clock):
    return open_signups(clock)


def says(member, text):
    return words(member.submits(THREAD, text=text))


def starts(table):
    table.mod.submits("signups/", do="add-bots")
    assert table.game.status == "running"


def test_a_member_who_has_not_joined_comments_with_markup_for_all_to_read(table):
    says(table.member("Ada"), "Is it **fast**? <script>x</script>")

    page = table.member().get().text
    assert "<strong>fast</strong>? &lt;script&gt;" in page
    assert "Sign in to comment" in page


def test_a_comment_loads_no_picture(table):
    name = f"{'a' * 20}-4x4"
    page = table.member("Ada").submits(THREAD, text=f"See ![it](picture:{name})").text

    assert f"{name}." not in page


def test_an_open_page_gets_a_new_comment(table):
    visitor = table.member()
    poll = poll_of(visitor.get().text)
    says(table.member("Ada"), "Room for one more?")

    assert "Room for one more?" in visitor.client.get(*poll, headers=HTMX).text


def test_a_visitor_and_an_uninvited_member_cannot_comment(clock):
    public, hidden = open_signups(clock), open_signups(clock, visibility="invitation")

    assert "Password" in says(public.member(), "Hello")
    assert hidden.member("Ada").submits(THREAD, text="Hello").status_code == 404
    assert not public.game.comments.exists()
    assert not hidden.game.comments.exists()


@pytest.mark.parametrize(
    ("text", "refusal"),
    [(" ", "is empty"), ("x" * 5001, "5,000 characters, and this one has 5,001")],
)
def test_a_refused_comment_says_why_and_is_kept(table, text, refusal):
    page = says(table.member("Ada"), text)

    assert refusal in page
    assert text in page


def test_a_comment_sent_twice_appears_once(table):
    ada = table.member("Ada")
    says(ada, "Hello there")

    assert says(ada, "Hello there").count("Hello there") == 1


@pytest.mark.parametrize("limit", ["COMMENTS_A_MINUTE", "COMMENTS_A_DAY", "COMMENTS_IN_A_THREAD"])
def test_one_members_limit_stops_nobody_else(table, lower, limit):
    lower(limit, 1)
    ada = table.member("Ada")
    says(ada, "One")

    assert "The limit is 1 comments" in ada.sends(THREAD, text="Two", phase="")
    assert "The limit" not in says(table.member("Bo"), "Two")


def test_only_a_moderator_removes_and_restores_a_comment(table):
    ada = table.member("Ada")
    says(ada, "Something rude")

    assert "You cannot remove" in words(table.member("Bo").submits(THREAD, do="remove", number=1))
    table.mod.submits(THREAD, do="remove", number=1)
    assert "Something rude" not in ada.sees()
    assert "This comment was removed" in ada.sees()
    table.mod.submits(THREAD, do="restore", number=1)
    assert "Something rude" in ada.sees()


def test_after_the_start_the_thread_can_be_read_but_not_written(table):
    ada = table.member("Ada")
    ada.submits("join/")
    says(ada, "Count me in")
    starts(table)

    assert f"{table.url}{THREAD}" in ada.get("rules/").text
    refused = says(ada, "I am the medic")
    assert "can now only be read" in refused
    assert "I am the medic" in refused
    assert "Count me in" in table.member().sees(THREAD)
    assert "I am the medic" not in table.member().sees(THREAD)


def test_the_signup_page_shows_the_latest_and_links_to_the_rest(table, monkeypatch):
    monkeypatch.setattr(comments, "LATEST", 1)
    monkeypatch.setattr(comments, "PAGE", 2)
    ada = table.member("Ada")
    for text in ("Apples", "Pears", "Plums"):
        says(ada, text)

    def fruit(page):
        return [each for each in ("Apples", "Pears", "Plums") if each in page]

    assert fruit(ada.sees()) == fruit(ada.sees(THREAD)) == ["Plums"]
    assert "Read it from the start" in ada.sees()
    assert fruit(ada.sees(THREAD, page=1)) == ["Apples", "Pears"]


def test_the_signup_page_makes_no_query_for_each_comment_or_pair(clock):
    table = open_signups(clock, allows_pairs=True)
    member, costs = table.member("Zed"), []
    for owner, partner in (("Ada", "Bo"), ("Cy", "Di"), ("Ed", "Flo")):
        table.member(owner).submits("join/")
        table.member(partner).submits("share/", owner=owner)
        says(table.member(partner), "Hello")
        costs.append(queries(member.get))

    assert costs == [13] * 3


def test_a_comment_is_in_its_authors_data_and_outlives_their_account(table):
    ada = table.member("Ada")
    says(ada, "Hello there")

    assert [each["text"] for each in json.loads(exported(ada)["comments.json"])] == ["Hello there"]
    assert has_left(ada)
    assert "A former member" in table.mod.sees()
    assert "Hello there" in table.mod.sees()
