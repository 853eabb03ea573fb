"""A ban for a time says when it ends, and ends by itself."""

from django.core import mail
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import tasks
from mafia_site import outbox
from mafia_site.accounts.models import Ban, User
from tests.safety.reporting import administrator, is_banned, page_of, reads, sends, signs_in


def bans(admin, member, **data):
    return sends(admin, f"{page_of(member)}ban/", **{"reason": "100% rude", **data})


def test_a_banned_member_reads_why_and_until_when_in_their_own_zone(root, bram):
    User.objects.filter(pk=bram.user.pk).update(time_zone="Asia/Tokyo")
    bans(root, bram, days=3)

    assert "until Thu 7 Mar 2030, 21:00 JST. Their reason: 100% rude" in signs_in(bram)


def test_a_banned_member_is_sent_the_reason(root, bram, settings):
    settings.MAIL_ENABLED = True
    bans(root, bram)
    outbox.run_due()

    assert [(each.to, "100% rude" in each.body) for each in mail.outbox] == [
        ([bram.user.email], True)
    ]


def test_a_ban_ends_on_time_and_gives_the_seat_back(day_one, clock):
    bans(administrator(), day_one.ghost, days=1)

    clock.run(hours=23, minutes=59)
    assert is_banned(day_one.ghost)
    clock.run(minutes=1)

    assert "The ban on Ghost is lifted" in day_one.mod.sees("dashboard/")


def test_a_ban_that_ran_out_while_the_site_was_down_ends_when_it_is_back(root, bram, clock):
    bans(root, bram, days=1)
    clock.run(days=10)

    assert "Signed in as Bram" in signs_in(bram)


def test_a_form_without_a_length_bans_for_good(root, bram, clock):
    bans(root, bram)
    clock.run(days=400)

    assert "has banned this account. Their reason" in signs_in(bram)


def test_a_lengthened_ban_outlasts_its_first_end(root, bram, clock):
    bans(root, bram, days=1)
    bans(root, bram, days=7, changing="yes")

    clock.run(days=2)
    assert "The ban ends on Mon 11 Mar 2030" in reads(root, page_of(bram))
    clock.run(days=5)
    assert not is_banned(bram)


def test_a_bans_reason_can_be_changed_without_its_end(root, bram):
    bans(root, bram, days=1)
    assert '<option value="0" selected>' in root.client.get(f"{page_of(bram)}ban/").text

    bans(root, bram, reason="Spam", days=0, changing="yes")

    assert "until Tue 5 Mar 2030, 12:00 UTC. Their reason: Spam" in signs_in(bram)


def test_the_end_of_a_lifted_ban_does_not_end_the_next(root, bram, clock):
    bans(root, bram, days=1)
    sends(root, page_of(bram), change="unban")
    bans(root, bram)
    clock.run(days=2)

    assert is_banned(bram)


def test_a_second_administrators_ban_does_not_rewrite_the_first(root, bram):
    bans(root, bram)
    bans(administrator("Rhea"), bram, days=1)

    assert [ban.until for ban in Ban.objects.all()] == [None]


def test_a_ban_from_an_earlier_release_can_be_given_an_end(root, bram, clock):
    User.objects.filter(pk=bram.user.pk).update(is_active=False, ban_reason="Long ago")
    bans(root, bram, days=1, changing="yes")
    clock.run(days=1)

    assert not is_banned(bram)


def test_a_length_that_is_not_offered_is_refused(root, bram):
    assert "Choose a length from the list" in bans(root, bram, days=-1)


def test_a_ban_that_is_running_adds_nothing_to_an_idle_tick(root, bram):
    def idle():
        with CaptureQueriesContext(connection) as captured:
            tasks.tick()
            outbox.run_due()
        return [each["sql"].split()[0] for each in captured]

    before = idle()
    bans(root, bram, days=1)

    assert (idle(), set(before)) == (before, {"SELECT"})
