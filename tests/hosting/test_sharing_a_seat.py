"""Two members agree to share a seat, before the start."""

import pytest

from games.services.hosting import new_games
from tests.hosting.test_reviewers import inbox
from tests.limits.conftest import lower
from tests.table import open_signups, words

__all__ = ["lower"]


def with_pairs(clock, **settings):
    table = open_signups(clock, **{"allows_pairs": True, "starts_when_full": False, **settings})
    table.players = {name: table.member(name) for name in ("Ada", "Bo", "Cy")}
    table.ada.submits("join/")
    return table


@pytest.fixture
def table(clock):
    return with_pairs(clock)


def asks(member, name=""):
    return words(member.submits("share/", owner="Ada", name=name))


def pair(table, name=""):
    asks(table.bo, name)
    table.ada.submits("share/answer/", do="agree", name="Bo")


def start(table):
    table.mod.submits("signups/", do="add-bots")
    table.mod.submits("signups/", do="start")
    assert table.game.status == "running"


def holders(seat):
    return list(seat.tenures.order_by("is_second").values_list("user__username", "is_second"))


def test_a_pair_takes_one_place_and_starts_in_one_seat_under_its_name(table):
    assert "Waiting for Ada to agree" in asks(table.bo, " Zwei  Köpfe ")
    assert "asks to share your seat" in inbox(table.ada)
    table.ada.submits("share/answer/", do="agree", name="Bo")

    page = table.cy.sees()
    assert "Ada and Bo as Zwei Köpfe" in page
    assert "1 of" in page
    assert "Waiting list" not in page
    start(table)
    seat = table.ada.viewer.seat
    assert (seat.name, seat.profile["name"], seat.is_shared) == ("Zwei Köpfe", "Zwei Köpfe", True)
    assert holders(seat) == [("Ada", False), ("Bo", True)]
    assert [*table.game.names.values()] == sorted(table.game.names.values(), key=str.casefold)
    assert not table.game.signups.exists()


def test_a_request_with_no_answer_lapses_at_the_start(table):
    asks(table.bo, "Two Heads")
    start(table)

    seat = table.ada.viewer.seat
    assert (seat.name, seat.is_shared, holders(seat)) == ("Ada", False, [("Ada", False)])
    assert "began before Ada had agreed" in inbox(table.bo)


def test_only_a_seats_owner_answers(table):
    asks(table.bo)

    for other in (table.bo, table.mod):
        assert "no longer asking" in words(other.submits("share/answer/", do="agree", name="Bo"))
    table.ada.submits("share/answer/", do="decline", name="Bo")
    assert "Ada will not share" in inbox(table.bo)
    assert "Join this game" in table.bo.sees()


def test_a_seat_holds_two_at_most(table):
    asks(table.cy)
    pair(table)

    assert "two people at most" in words(table.ada.submits("share/answer/", do="agree", name="Cy"))
    assert "Ada already shares" in asks(table.member("Di"))


def test_a_partner_is_passed_over_when_a_seat_comes_free(table):
    pair(table)
    table.cy.submits("join/")
    table.cy.submits("leave/")

    assert "You share Ada's seat" in table.bo.sees()
    assert "1 of" in table.bo.sees()


@pytest.mark.parametrize(("leaver", "stayer"), [("Ada", "Bo"), ("Bo", "Ada")])
def test_either_may_leave_and_the_other_keeps_the_seat(table, leaver, stayer):
    pair(table, "Two Heads")
    table.players[leaver].submits("leave/")

    assert "yours alone" in inbox(table.players[stayer])
    start(table)
    seat = table.players[stayer].viewer.seat
    assert (seat.name, holders(seat)) == (stayer, [(stayer, False)])


def test_a_request_goes_when_the_host_takes_its_owner_off_the_list(table):
    asks(table.bo)
    table.mod.submits("signups/", do="remove", name="Ada")

    assert "there is no seat to share" in inbox(table.bo)
    assert not table.game.signups.exists()


@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        ("No one", "means something in a vote"),
        ("x" * 33, "at most 32 characters"),
        ("a\u202eb", "text-direction"),
        ("CY", "another member's"),
    ],
)
def test_a_shared_name_is_checked_like_any_other_and_kept(table, name, refusal):
    reply = table.bo.submits("share/", owner="Ada", name=name)

    assert refusal in words(reply)
    assert f'value="{name}"' in reply.text


def test_a_shared_name_gives_way_to_a_member_who_joins_under_it(table):
    pair(table, "Janus")
    janus = table.member("janus")
    janus.submits("join/")
    start(table)

    assert (table.ada.viewer.seat.name, janus.viewer.seat.name) == ("Ada", "janus")


def test_nobody_shares_unless_the_host_allows_it(clock):
    table = with_pairs(clock, allows_pairs=False)

    assert "Share a seat" not in table.bo.sees()
    assert "cannot be shared" in asks(table.bo)


def test_partners_are_told_when_the_host_stops_allowing_them(table):
    pair(table)
    new_games.change(table.mod.viewer, {"size": table.game.size, "allows_pairs": False})

    assert "can no longer be shared" in inbox(table.bo)
    assert "Join this game" in table.bo.sees()


def test_a_moderator_cannot_share_a_seat(table):
    assert "nobody can both play and moderate" in asks(table.mod)


def test_requests_for_one_seat_are_limited(table, lower):
    lower("PARTNERS", 1)
    asks(table.bo)

    assert "The limit is 1 requests" in asks(table.cy)


def test_under_aliases_only_the_pair_and_the_moderators_know_of_it(clock):
    table = with_pairs(clock, anonymous=True)
    pair(table, "Two Heads")

    assert "Ada and Bo" in table.mod.sees()
    assert "Bo" not in table.cy.sees().split()
    assert "Waiting for Ada to agree" in asks(table.cy)
    start(table)
    seat = table.ada.viewer.seat
    assert seat.name not in ("Ada", "Two Heads")
    assert holders(seat) == [("Ada", False), ("Bo", True)]


def test_a_barred_member_is_told_why_and_gets_no_form(table):
    game = table.game
    game.watchers.create(user=table.bo.user, part="reviewer", since=game.created_at)

    page = table.bo.sees("share/")

    assert "You cannot join. You have been shown" in page
    assert "Ask them" not in page
