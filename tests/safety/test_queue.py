"""Administrators deal with reports."""

import pytest
from django.core import mail

from games.safety.models import Complaint
from mafia_site import outbox
from mafia_site.accounts.models import User
from tests.safety.reporting import (
    QUEUE,
    administrator,
    inbox,
    is_banned,
    page_of,
    reads,
    reports,
    sends,
    signs_in,
    waiting,
)
from tests.table import Member, words


def test_the_queue_is_counted_paged_and_oldest_first(root, bram):
    made = [Complaint(kind="member", name=f"N{n}", accused=bram.user) for n in range(26)]
    Complaint.objects.bulk_create(made)

    assert "Reports 26 waiting" in reads(root, "/admin/")
    assert [*waiting(root), *waiting(root, page=2)] == [f"{QUEUE}{each.key}/" for each in made]
    assert len(waiting(root)) == 25


def test_only_administrators_reach_the_queue(root, ada, bram):
    reports(ada, bram)
    pages = [QUEUE, *waiting(root), f"{page_of(bram)}warn/"]

    assert {ada.client.post(each, {"do": "dismiss"}).status_code for each in pages} == {404}


def test_a_dismissal_is_heard_by_the_reporter_and_not_by_the_accused(root, ada, bram):
    reports(ada, bram)
    assert inbox(root) == ["A report is waiting for an administrator."]

    sends(root, waiting(root)[0], do="dismiss")

    assert "dealt with your report: The conduct of Bram" in inbox(ada)[0]
    assert (inbox(bram), waiting(root)) == ([], [])


def test_a_warning_reaches_the_inbox_the_mail_and_the_history(root, bram, settings):
    settings.MAIL_ENABLED = True
    sends(root, f"{page_of(bram)}warn/", text="Be civil", seen=0)
    outbox.run_due()

    assert inbox(bram) == ["A warning from the site’s administrators: Be civil"]
    assert [each.body for each in mail.outbox] == inbox(bram)
    assert "Warning Be civil" in reads(root, page_of(bram))


def test_two_administrators_who_warn_from_the_members_page_warn_once(root, bram):
    for each in (root, administrator("Rhea")):
        page = sends(each, f"{page_of(bram)}warn/", text="Be civil", seen=0)

    assert ("just been warned" in page, "Be civil" in page, len(inbox(bram))) == (True, True, 1)


def test_two_administrators_who_settle_one_report_settle_it_once(root, ada, bram):
    reports(ada, bram)
    [case] = waiting(root)
    sends(root, case, do="warn", text="Be civil")

    late = sends(administrator("Rhea"), case, do="ban", reason="My reason")

    assert ("dealt with already" in late, "My reason" in late) == (True, True)
    assert (is_banned(bram), len(inbox(ada))) == (False, 1)


def test_a_ban_from_a_report_settles_the_others_about_the_same_profile(root, ada, bram):
    cleo = Member("Cleo")
    reports(ada, bram, "profile/")
    reports(cleo, bram, "profile/")

    sends(root, waiting(root)[0], do="ban", reason="Vile", days=7, clears="on")

    assert "until Mon 11 Mar 2030" in signs_in(bram)
    assert (waiting(root), len(inbox(cleo))) == ([], 1)
    assert "vile motto" not in reads(ada, bram.user.get_absolute_url())


def test_a_short_ban_from_a_report_does_not_shorten_a_longer_one(root, ada, bram, clock):
    reports(ada, bram)
    sends(root, f"{page_of(bram)}ban/", reason="Vile")
    sends(root, waiting(root)[0], do="ban", reason="Rude", days=1)
    clock.run(days=2)

    assert is_banned(bram)


@pytest.mark.slow
def test_clearing_a_frozen_profile_clears_the_members_too_and_the_game_goes_on(guild):
    root = administrator()
    guild.box.submits(f"profiles/{guild.liar.key}/complain/", reason="offensive")
    before = guild.member().sees("profiles/").count("owls")

    sends(root, waiting(root)[0], do="clear")

    assert guild.member().sees("profiles/").count("owls") == before - 1
    assert User.objects.get(pk=guild.liar.user.pk).signature == ""
    assert "cleared Liar’s profile" in guild.member().sees()
    assert guild.close()


def test_an_administrator_learns_nothing_of_a_report_about_themselves(root, ada):
    rhea = administrator("Rhea")
    before = [reads(root, each) for each in (QUEUE, page_of(root))]
    reports(ada, root)
    [case] = waiting(rhea)

    assert [reads(root, each) for each in (QUEUE, page_of(root))] == before
    assert root.client.post(case, {"do": "dismiss"}).status_code == 404
    assert "cannot be banned" in sends(rhea, case, do="ban", reason="Rude")


def test_the_only_administrator_handles_their_own_without_the_reporters_name(root, ada):
    assert "has one administrator" in words(ada.client.get(f"/members/{root.user.pk}/complain/"))
    reports(ada, root)
    [case] = waiting(root)

    assert "Ada" not in reads(root, case)
    assert "Done" in sends(root, case, do="dismiss")
