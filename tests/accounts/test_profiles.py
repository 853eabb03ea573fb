from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from mafia_site.accounts import notices, passwords
from mafia_site.accounts.forms.profile import TEXTS, ProfileForm
from mafia_site.accounts.models import User
from tests.accounts.members import edit_profile, sign_in


def test_anyone_can_read_a_profile_but_not_its_email_or_time_zone(client, ada, as_ada):
    edit_profile(as_ada, location="London", time_zone="Europe/Lisbon")
    page = client.get(ada.get_absolute_url()).text

    assert "London" in page
    assert ada.email not in page
    assert "Lisbon" not in page


@pytest.mark.parametrize("field", ["username", *TEXTS])
def test_markup_in_a_profile_stays_text(ada, as_ada, field):
    edit_profile(as_ada, **{field: '"><script>x</script>'})
    page = as_ada.get(ada.get_absolute_url()).text

    assert "&lt;script&gt;x" in page
    assert "<script>x" not in page


def test_a_pasted_signature_is_measured_and_stored_without_its_debris(ada, as_ada):
    edit_profile(as_ada, signature="\ufeff" + "a" * 150 + "\x00\r\n\r\n" + "e\u0301" * 149)

    ada.refresh_from_db()
    assert ada.signature == "a" * 150 + "\n" + "é" * 149


def test_too_long_a_motto_is_told_the_limit_and_kept(as_ada):
    page = edit_profile(as_ada, motto="m" * 121).text

    assert "121 characters, and the limit is 120" in page
    assert "m" * 121 in page


def test_a_new_nickname_is_the_one_that_signs_in(client, as_ada):
    edit_profile(as_ada, username="Countess")

    assert sign_in(client, "Ada Lovelace").status_code == 200
    assert sign_in(client, "countess").status_code == 302


def test_a_member_may_respell_their_own_nickname_but_not_take_anothers(as_ada, root):
    assert edit_profile(as_ada, username="ada lovelace").status_code == 302
    assert "already a member called Root" in edit_profile(as_ada, username="root.").text


def test_saving_returns_to_a_page_of_this_site_only(ada, as_ada):
    assert 'name="next" value="/setups/"' in as_ada.get("/accounts/profile/?next=/setups/").text
    assert edit_profile(as_ada, next="/setups/").url == "/setups/"
    assert edit_profile(as_ada, next="//example.org/").url == ada.get_absolute_url()


def test_saving_a_profile_does_not_undo_a_ban_made_meanwhile(ada):
    form = ProfileForm({"username": "Ada"}, instance=ada)
    assert form.is_valid()
    User.objects.update(is_active=False)
    form.save()

    assert not User.objects.get().is_active


def test_times_are_in_each_readers_own_zone(ada, as_ada, root, as_root):
    edit_profile(as_ada, time_zone="Asia/Tokyo")
    for member in (ada, root):
        notices.notify(member, "Dawn.")
        member.notices.update(created_at=datetime(2026, 3, 1, 12, 0, tzinfo=UTC))

    assert "1 Mar, 21:00" in as_ada.get("/notices/").text
    assert "1 Mar, 12:00" in as_root.get("/notices/").text


def test_looking_at_a_page_never_writes(ada, root, as_root):
    notices.notify(root, "Dawn.")
    paths = ["/notices/", "/accounts/profile/", "/admin/", "/admin/invitations/"]
    paths += [ada.get_absolute_url(), f"/admin/members/{ada.pk}/recovery/"]
    paths += [passwords.recovery_path(ada, root)]

    with CaptureQueriesContext(connection) as queries:
        assert {as_root.get(path).status_code for path in paths} == {200}

    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
