from datetime import timedelta

from django.utils import timezone

from tests.table import START, words

HOUR = timedelta(hours=1)
HOURS = {"by_1": "hours"}
TIMETABLE = {
    "day_length_0": 48,
    "day_length_1": "hours",
    "night_length_0": 24,
    "night_length_1": "hours",
    "time_zone": "UTC",
}


def test_a_pause_freezes_the_clock_the_thread_and_orders_but_not_channels(night_one, clock):
    clock.run(hours=5, microseconds=7)
    night_one.mod.submits("dashboard/clock/pause/")
    clock.run(days=3)

    assert "paused" in night_one.hyb.orders("attack", night_one.marine)
    assert "paused" in night_one.ghost.posts("Hello?")
    assert night_one.cere.posts("Still here", "Hive") == ""
    night_one.mod.submits("dashboard/clock/resume/")
    assert night_one.phase.deadline == START + 24 * HOUR + timedelta(days=3)


def test_extending_and_shortening_are_announced(night_one):
    night_one.mod.submits("extend/", by_0=3, **HOURS)
    night_one.mod.submits("dashboard/clock/shorten/", by_0=1, **HOURS)

    assert night_one.phase.deadline == START + 26 * HOUR
    assert "Everyone has 3 hours more" in night_one.member().sees()
    assert "Night 1 ends Tue 5 Mar, 14:00 UTC" in night_one.member().sees()


def test_a_deadline_in_the_past_is_refused(night_one):
    moved = night_one.mod.submits("dashboard/clock/move/", to="2030-03-04T11:00")
    shortened = night_one.mod.submits("dashboard/clock/shorten/", by_0=24, **HOURS)

    assert "already passed" in words(moved)
    assert "in the past" in words(shortened)
    assert night_one.phase.deadline == START + 24 * HOUR


def test_a_deadline_is_typed_in_the_moderator_s_own_zone(night_one):
    night_one.mod.user.time_zone = "Asia/Tokyo"
    night_one.mod.user.save()

    night_one.mod.submits("dashboard/clock/move/", to="2030-03-05T09:00")

    assert night_one.phase.deadline == START + 12 * HOUR


def test_a_phase_past_its_deadline_cannot_be_extended(night_one, clock):
    clock.move_to(night_one.phase.deadline)

    assert "already ended" in words(night_one.mod.submits("extend/", by_0=1, **HOURS))


def test_a_double_click_on_close_now_closes_one_phase(night_one):
    seen = night_one.mod.get("dashboard/clock/close/").context["form"]["seen"].value()

    night_one.mod.submits("dashboard/clock/close/", seen=seen)
    again = night_one.mod.submits("dashboard/clock/close/", seen=seen)

    assert str(night_one.phase) == "D1"
    assert "It is now Day 1" in words(again)


def test_a_planned_break_moves_the_deadline_and_cancelling_moves_it_back(night_one):
    span = {"starts": "2030-03-04T18:00", "ends": "2030-03-05T18:00"}

    night_one.mod.submits("dashboard/clock/break/", **span)
    assert night_one.phase.deadline == START + 48 * HOUR
    night_one.mod.submits("dashboard/clock/cancel-break/", place=0)
    assert night_one.phase.deadline == START + 24 * HOUR


def test_a_fixed_time_of_day_applies_from_the_next_phase(night_one):
    fixed = {**TIMETABLE, "deadline_time": "20:00", "time_zone": "America/New_York"}

    night_one.mod.submits("dashboard/clock/", **fixed)
    assert night_one.phase.deadline == START + 24 * HOUR
    night_one.close()

    assert night_one.phase.deadline.isoformat() == "2030-03-07T01:00:00+00:00"
    assert "Deadlines: 20:00 (America/New York)" in night_one.ghost.sees()


def test_weekends_can_be_taken_off(night_one):
    night_one.mod.submits("dashboard/clock/", **TIMETABLE, weekends_off="on")
    for _phase in range(3):
        night_one.close()

    assert timezone.now().strftime("%a") == "Fri"
    assert night_one.phase.deadline == timezone.now() + 96 * HOUR


def test_a_deadline_in_the_wrong_year_is_refused(night_one):
    reply = night_one.mod.submits("dashboard/clock/move/", to="2031-03-03T11:00")

    assert "at most 30 days off" in words(reply)
