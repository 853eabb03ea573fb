import pytest
from django.urls import reverse

from tests.table import PASSWORD, STARCRAFT, start_game, words


def share(table, seat, name="Una"):
    partner = table.member(name)
    table.mod.submits(f"dashboard/seats/{seat.key}/share/", member=name)
    return partner


@pytest.fixture
def una(night_one):
    """She shares Hyb's seat."""
    return share(night_one, night_one.hyb)


def test_two_holders_have_one_name_and_one_vote(night_one, una):
    night_one.close()
    night_one.hyb.votes(night_one.cere)
    una.votes(night_one.medic)

    assert night_one.game.state.posted == {una.key: night_one.medic.key}
    assert "Played by Hyb & Una" in night_one.marine.sees()


def test_two_orders_leave_one_standing_and_each_sees_who_gave_it(night_one, una):
    night_one.hyb.orders("attack", night_one.marine)
    una.orders("attack", night_one.medic)

    assert [each.order.targets for each in night_one.game.state.orders] == [(night_one.medic.key,)]
    assert "Given by Una." in night_one.hyb.sees()
    assert "Given by you." in una.sees()


def test_they_have_a_channel_of_their_own_and_hear_of_each_others_posts(night_one, una):
    una.posts("Shall I take tonight?", "Our seat")
    path = una.channel("Our seat")

    assert "Shall I take tonight?" in night_one.hyb.sees(path)
    assert night_one.cere.get(path).status_code == 404
    assert night_one.hyb.user.notices.filter(text__contains="new private message").exists()
    assert not una.user.notices.filter(text__contains="new private message").exists()


def test_each_is_told_of_a_new_phase_and_has_the_game_on_their_record(night_one, una):
    night_one.close()
    for member in (night_one.hyb, una):
        assert member.user.notices.filter(text__contains="Day 1").exists()

    night_one.mod.rules("end", winners="zerg")
    for member in (night_one.hyb, una):
        assert "The long night" in words(member.client.get(member.user.get_absolute_url()))


def test_moderators_see_who_wrote_what_even_after_the_pair_has_parted(night_one, una):
    night_one.close()
    una.posts("Good morning")
    night_one.mod.submits(f"dashboard/seats/{una.key}/unshare/", member="Una")

    assert "written by Una" in night_one.mod.sees()
    assert "written by" not in night_one.marine.sees()


def test_a_second_player_cannot_read_what_the_first_told_the_moderators(night_one):
    night_one.hyb.posts("I am in hospital", "Moderators")
    path = night_one.hyb.channel("Moderators")

    assert share(night_one, night_one.hyb).get(path).status_code == 404


def test_a_seat_takes_no_third_and_nobody_who_knows_secrets(night_one, una):
    night_one.member("Val")

    def add(seat, name):
        return words(night_one.mod.submits(f"dashboard/seats/{seat.key}/share/", member=name))

    assert "Two people hold that seat" in add(una, "Val")
    assert "has held a seat" in add(night_one.cere, "Marine")


@pytest.mark.parametrize(("leaves", "stays"), [("Hyb", "Una"), ("Una", "Hyb")])
def test_either_can_be_taken_out_and_a_new_partner_reads_no_old_talk(night_one, una, leaves, stays):
    una.posts("Between us", "Our seat")
    key, path = una.key, una.channel("Our seat")
    night_one.mod.submits(f"dashboard/seats/{key}/unshare/", member=leaves)

    assert night_one.member(leaves).viewer.seat is None
    assert "Between us" in night_one.member(stays).sees(path)

    val = share(night_one, night_one.member(stays), "Val")
    assert val.key == key
    assert val.get(path).status_code == 404


def test_a_replacement_takes_the_seat_from_both(night_one, una):
    val, path = night_one.member("Val"), una.channel("Our seat")
    night_one.mod.submits(f"dashboard/seats/{una.key}/replace/", newcomer="Val", reason="Away")

    assert (una.viewer.seat, night_one.hyb.viewer.seat) == (None, None)
    assert val.get(path).status_code == 404
    assert "Played by Hyb & Una → Val" in night_one.marine.sees()


def test_one_plays_on_when_the_other_deletes_their_account(night_one, una):
    night_one.hyb.client.post(reverse("delete_account"), {"password": PASSWORD})

    assert una.viewer.seat.name == "Hyb"
    assert not una.viewer.seat.is_shared
    assert not night_one.game.queue.exists()


def test_in_an_anonymous_game_the_table_is_not_told_of_a_pair(clock):
    table = start_game(clock, STARCRAFT, anonymous=True)
    before = table.marine.sees()
    share(table, table.hyb)

    assert table.marine.sees() == before
