"""A colleague reviews a cast or a draft, and then cannot play it (C19)."""

import pytest

from games import setups
from games.studio import services as studio
from tests.data.test_leaving import has_left
from tests.hosting.test_casts import with_an_insane_cop
from tests.limits.conftest import lower
from tests.table import Member, Table, open_signups, words

__all__ = ["lower"]
REVIEW = "review/"
BARRED = "this game's secrets"


def closed_game(clock, **settings):
    terms = {"size": 9, "minimum": 9, "switches": ["closed"], "edited_cast": with_an_insane_cop()}
    return open_signups(clock, "classic", **terms | settings)


@pytest.fixture
def table(clock):
    return closed_game(clock)


def invites(table, name="Rev"):
    member = table.member(name)
    table.mod.submits(REVIEW, do="invite", member=name.lower())
    return member


def reviewer(table, name="Rev"):
    member = invites(table, name)
    member.submits(REVIEW, do="accept")
    return member


def inbox(member):
    return " ".join(member.user.notices.values_list("text", flat=True))


def test_an_invited_colleague_is_told_and_warned_before_they_see_anything(table):
    table.mod.submits(REVIEW, text="Is the cop too weak?")
    rev = invites(table)

    assert "Mod invites you to review The long night" in inbox(rev)
    for page in (rev.sees(REVIEW), words(rev.submits(REVIEW, text="Hello"))):
        assert "you can never play in this game" in page
        assert "Insane" not in page
        assert "too weak" not in page
    page = words(rev.submits(REVIEW, do="accept"))
    assert "Insane Cop" in page
    assert "too weak" in page
    assert "Rev has agreed" in inbox(table.mod)


def test_one_who_declines_can_still_play(table):
    rev = invites(table)
    rev.submits(REVIEW, do="step-down")

    assert rev.get(REVIEW).status_code == 404
    assert "You have a seat" in words(rev.submits("join/"))


def test_the_review_is_for_its_reviewers_and_moderators_alone(table):
    rev, ada = reviewer(table), table.member("Ada")
    rev.submits(REVIEW, text="Swingy, I think")

    assert "Swingy" in table.mod.sees(REVIEW)
    assert "new comment in the review" in inbox(table.mod)
    assert ada.get(REVIEW).status_code == 404
    assert "Swingy" not in ada.sees() + ada.sees("signup-thread/")


def test_a_reviewer_can_change_nothing(table):
    rev, other = reviewer(table), reviewer(table, "Other")
    other.submits(REVIEW, text="Fine by me")

    assert "You cannot choose" in words(rev.submits(REVIEW, do="invite", member="Mod"))
    assert "You cannot choose" in words(rev.submits(REVIEW, do="withdraw", name="Other"))
    assert "You cannot remove" in words(rev.submits(REVIEW, do="remove", number=1))
    assert rev.get("settings/").status_code == 404


def test_a_host_who_plays_has_no_review(clock):
    assert open_signups(clock, host_plays=True).mod.get(REVIEW).status_code == 404


def test_a_withdrawn_reviewer_loses_the_page_and_every_way_to_a_seat(clock):
    table = closed_game(clock, allows_pairs=True)
    rev = reviewer(table)
    table.member("Ada").submits("join/")
    table.mod.submits(REVIEW, do="withdraw", name="Rev")

    assert rev.get(REVIEW).status_code == 404
    assert "Join this game" not in rev.sees()
    assert BARRED in words(rev.submits("join/"))
    assert BARRED in words(rev.submits("share/", owner="Ada"))
    table.mod.submits("signups/", do="add-bots")
    assert BARRED in words(rev.submits("join/"))
    replaced = table.mod.submits("dashboard/seats/1/replace/", reason="Away", newcomer="Rev")
    assert BARRED in words(replaced)
    assert rev.viewer.seat is None


def test_a_withdrawn_reviewer_can_be_invited_again(table):
    reviewer(table)
    table.mod.submits(REVIEW, do="withdraw", name="Rev")

    assert "Insane Cop" in reviewer(table).sees(REVIEW)


def test_one_who_has_signed_up_must_leave_to_review(table):
    ada, rev = table.member("Ada"), invites(table)
    ada.submits("join/")
    rev.submits("join/")

    assert "must leave it" in words(table.mod.submits(REVIEW, do="invite", member="Ada"))
    refused = words(rev.submits(REVIEW, do="accept"))
    assert "only if you leave" in refused
    assert "Insane" not in refused
    rev.submits("leave/")
    assert "Insane Cop" in words(rev.submits(REVIEW, do="accept"))


def test_a_player_cannot_take_up_an_old_invitation(table):
    rev = invites(table)
    rev.submits("join/")
    table.mod.submits("signups/", do="add-bots")

    page = words(rev.submits(REVIEW, do="accept"))
    assert "too late" in page
    assert "Insane" not in page


@pytest.mark.parametrize(
    ("name", "refusal"),
    [("Nemo", "No member is called"), ("Mod", "read all of it"), ("Rev", "invited already")],
)
def test_a_refused_invitation_says_why_and_keeps_the_name(table, name, refusal):
    invites(table)
    reply = table.mod.submits(REVIEW, do="invite", member=name)

    assert refusal in words(reply)
    assert f'name="member" value="{name}"' in reply.text


@pytest.mark.parametrize("limit", ["REVIEWERS", "REVIEWERS_A_DAY"])
def test_invitations_are_limited(table, lower, limit):
    lower(limit, 1)
    invites(table)
    table.member("Bo")

    assert "The limit is 1" in words(table.mod.submits(REVIEW, do="invite", member="Bo"))


def test_a_game_by_invitation_opens_to_a_reviewer_while_they_are_one(clock):
    table = closed_game(clock, visibility="invitation")
    rev = invites(table)

    assert (rev.get().status_code, rev.get(REVIEW).status_code) == (404, 200)
    rev.submits(REVIEW, do="accept")
    assert "Review the cast" in rev.sees()
    table.mod.submits(REVIEW, do="withdraw", name="Rev")
    assert rev.get().status_code == 404


def test_the_review_closes_at_the_start_so_that_nothing_of_the_deal_gets_in(table):
    rev = reviewer(table)
    table.mod.submits("signups/", do="add-bots")

    assert "can now only be read" in words(table.mod.submits(REVIEW, text="Seat 3 is the cop"))
    assert "Seat 3" not in rev.sees(REVIEW)
    assert "Insane Cop" in rev.sees(REVIEW)


@pytest.fixture
def desk(clock):
    """A draft, whose pages its author and reviewers use as they would a game's."""
    author = Member("Mod")
    draft = studio.create(author.user, setups.builtin_source("starcraft"), "Copied", "Unannounced")
    desk = Desk(draft.get_absolute_url(), clock)
    desk.draft, desk.mod = draft, author.at(desk)
    return desk


class Desk(Table):
    serial = None

    def hosted(self, key=None, **settings):
        return open_signups(
            self.clock, key or self.draft.slug, source=self.draft.source, **settings
        )


def test_a_drafts_reviewer_accepts_then_reads_it_and_comments(desk):
    rev = invites(desk)
    assert "Cerebrate" not in rev.sees(REVIEW) + rev.sees(REVIEW, text="")

    assert "Cerebrate" in words(rev.submits(REVIEW, do="accept"))
    assert "[roles.cerebrate]" in rev.sees(REVIEW, text="")
    assert "Unannounced" in words(rev.client.get("/studio/"))
    rev.submits(REVIEW, text="Too many guns")
    assert "Too many guns" in desk.mod.sees(REVIEW)
    assert desk.member("Ada").get(REVIEW).status_code == 404


def test_a_drafts_reviewer_gets_none_of_its_authors_pages(desk):
    rev = reviewer(desk)

    assert {rev.get(path).status_code for path in ("", "text/", "roles/", "share/")} == {404}
    assert rev.client.get(f"/games/new/{desk.draft.slug}/").status_code == 404


def test_a_draft_with_mistakes_is_shown_as_text(desk):
    studio.replace(desk.draft, desk.draft.source.replace("[roles.ghost]", "[roles.gone]"), "Oops")

    assert "[roles.gone]" in reviewer(desk).sees(REVIEW)


def test_a_drafts_reviewer_is_barred_from_its_games_even_once_it_is_deleted(desk, clock):
    games = [desk.hosted(), desk.hosted(desk.draft.library_slug)]
    reviewer(desk).submits(REVIEW, text="Too many guns")
    desk.mod.submits(REVIEW, do="withdraw", name="Rev")
    desk.mod.submits("delete/")

    for game in games:
        assert "have reviewed this game's setup" in words(game.member("Rev").submits("join/"))
    assert "You have a seat" in words(open_signups(clock).member("Rev").submits("join/"))


@pytest.mark.parametrize("has_begun", [False, True])
def test_one_who_plays_a_draft_cannot_review_it(desk, has_begun):
    game = desk.hosted()
    game.member("Rev").submits("join/")
    if has_begun:
        game.mod.submits("signups/", do="add-bots")

    page = words(invites(desk).submits(REVIEW, do="accept"))
    assert "You have joined The long night" in page
    assert "Cerebrate" not in page


def test_a_reviewer_and_an_author_can_each_delete_their_account(desk):
    rev, other = reviewer(desk), reviewer(desk, "Other")
    rev.submits(REVIEW, text="Too many guns")

    assert has_left(rev)
    assert "Too many guns" in other.sees(REVIEW)
    assert has_left(desk.mod)
    assert other.get(REVIEW).status_code == 404
