"""Linking and unlinking, and doing without a password, through a real OpenID Connect server."""

import json
from copy import deepcopy
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
import time_machine
from allauth.socialaccount.models import SocialAccount
from django.test import Client
from django.utils import timezone

from mafia_site.accounts import passwords, second_factor, standing
from mafia_site.accounts.models import User
from tests.accounts.members import NEW_PASSWORD, PASSWORD, sign_in, who
from tests.accounts.providers.town_hall import CONFIRM, LINK, through
from tests.accounts.test_two_step import APP, ASK, SETTINGS, Phone, codes_on
from tests.table import words

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("_town_hall")]

SECURITY, EMAIL, SET_PASSWORD = (
    f"/accounts/{page}/" for page in ("security", "email", "password/change")
)
UNCONFIRMED = "Confirm that it is you first"


def unlink_page():
    return f"{SECURITY}unlink/{SocialAccount.objects.latest('pk').pk}/"


def confirms(client, name="bram", **form):
    return through(client, name, CONFIRM, **form)


def test_a_member_links_an_account_is_told_and_signs_in_with_it(as_ada, ada):
    phone = Client()

    assert "not your current password" in words(as_ada.post(LINK, {"password": "a guess"}))
    assert "Linked." in words(through(as_ada, "cleo", LINK, password=PASSWORD))
    through(phone, "cleo")
    assert who(phone) == "Ada Lovelace"
    assert "Town Hall (cleo) can now sign in as you" in ada.notices.get().text


def test_another_members_account_cannot_be_linked_or_unlinked(as_ada, as_bram):
    assert "linked to another member" in words(through(as_ada, "bram", LINK, password=PASSWORD))
    assert as_ada.post(unlink_page(), {"password": PASSWORD}).status_code == 404
    assert SocialAccount.objects.get().user.username == "Bram"


def test_unlinking_takes_the_password_and_ends_what_that_account_began(as_ada):
    phone = Client()
    through(as_ada, "cleo", LINK, password=PASSWORD)
    through(phone, "cleo")

    assert "not your current password" in words(as_ada.post(unlink_page(), {"password": "no"}))
    as_ada.post(unlink_page(), {"password": PASSWORD})
    assert "Choose your nickname" in words(through(phone, "cleo"))
    assert who(as_ada) == "Ada Lovelace"


def test_an_account_at_a_dropped_provider_can_be_unlinked(as_ada, settings):
    through(as_ada, "cleo", LINK, password=PASSWORD)
    settings.SIGN_IN_PROVIDERS = {}

    assert "no longer signs anyone in with it" in words(as_ada.get(SECURITY))
    as_ada.post(unlink_page(), {"password": PASSWORD})
    assert "Linked accounts" not in words(as_ada.get(SECURITY))


def test_the_last_way_in_stays_until_a_password_is_set(as_bram):
    page = unlink_page()
    SocialAccount.objects.create(user=User.objects.people().get(), provider="discord", uid="1")
    confirms(as_bram)

    assert "only way to sign in" in words(as_bram.post(page))  # The site has dropped Discord.
    assert SocialAccount.objects.count() == 2
    as_bram.post(SET_PASSWORD, {"new_password": NEW_PASSWORD})
    assert "Unlinked." in words(as_bram.post(page, {"password": NEW_PASSWORD}, follow=True))
    assert sign_in(Client(), "Bram", NEW_PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("path", "form"),
    [
        (EMAIL, {"email": "bram@example.org"}),
        (SET_PASSWORD, {"new_password": NEW_PASSWORD}),
        (SETTINGS, {"do": "start"}),
        ("/accounts/tokens/", {"name": "A bot"}),
        ("/accounts/data/delete/", {}),
    ],
)
def test_what_asks_for_a_password_asks_a_member_with_none_to_confirm(as_bram, path, form):
    assert "Confirm with Town Hall" in words(as_bram.get(path))
    assert UNCONFIRMED in words(as_bram.post(path, form))

    assert confirms(as_bram, next=path).redirect_chain == [(path, 302)]
    assert as_bram.post(path, form).status_code == 302


def test_only_the_linked_account_confirms(as_bram, as_ada):
    through(as_ada, "cleo", LINK, password=PASSWORD)

    for name in ("cleo", "ada"):  # another member's, and nobody's
        assert "not the account that you have linked" in words(confirms(as_bram, name))
    assert UNCONFIRMED in words(as_bram.post(EMAIL, {"email": "thief@example.org"}))
    assert who(as_bram) == "Bram"


def test_a_confirmation_lapses_and_does_not_reach_a_copied_cookie(as_bram):
    thief = Client()
    thief.cookies = deepcopy(as_bram.cookies)
    confirms(as_bram)

    assert (who(thief), who(as_bram)) == ("", "Bram")
    with time_machine.travel(timezone.now() + timedelta(minutes=5, seconds=1)):
        assert UNCONFIRMED in words(as_bram.post(EMAIL, {"email": "bram@example.org"}))


def test_confirming_does_not_stand_in_for_a_password_that_exists(as_ada):
    through(as_ada, "cleo", LINK, password=PASSWORD)
    confirms(as_ada, "cleo")

    assert as_ada.post(EMAIL, {"email": "thief@example.org"}).status_code == 200
    assert User.objects.people().get().email == "ada@example.org"


def test_two_step_sign_in_holds_at_a_provider_and_is_changed_by_confirming(as_bram):
    confirms(as_bram)
    app = Phone(as_bram.post(SETTINGS, {"do": "start"}, follow=True))
    as_bram.post(APP, {"code": app.code()}, follow=True)
    codes, phone = codes_on(as_bram.post(SETTINGS, {"do": "renew"}, follow=True)), Client()

    assert "One more step" in words(through(phone, "bram", next="/notices/"))
    assert who(phone) == ""
    assert phone.post(ASK, {"code": codes[0]})["Location"] == "/notices/"
    assert UNCONFIRMED in words(phone.post(SETTINGS, {"do": "stop"}))
    as_bram.post(SETTINGS, {"do": "stop"})
    assert not second_factor.is_on(User.objects.people().get())


def test_a_ban_between_the_two_steps_holds_and_is_explained(as_bram):
    confirms(as_bram)
    app = Phone(as_bram.post(SETTINGS, {"do": "start"}, follow=True))
    codes, phone = codes_on(as_bram.post(APP, {"code": app.code()}, follow=True)), Client()
    through(phone, "bram")
    standing.ban(User.objects.people().get(), "Spam")

    assert "Their reason: Spam" in words(phone.post(ASK, {"code": codes[0]}))
    assert who(phone) == ""


def test_a_recovery_link_gives_a_password_and_unlinks_what_may_be_stolen(as_bram):
    bram, phone = User.objects.people().get(), Client()

    phone.post(passwords.recovery_path(bram, None), {"new_password": NEW_PASSWORD})

    assert (who(phone), who(as_bram)) == ("Bram", "")
    assert not SocialAccount.objects.exists()
    assert "linked accounts were unlinked" in bram.notices.first().text


def test_a_new_password_tells_which_accounts_still_sign_in(as_ada, ada):
    through(as_ada, "cleo", LINK, password=PASSWORD)

    as_ada.post(SET_PASSWORD, {"password": PASSWORD, "new_password": NEW_PASSWORD})

    assert "Town Hall (cleo) can still sign in as you" in ada.notices.first().text


def test_the_export_lists_linked_accounts_and_deletion_removes_them(as_bram):
    with ZipFile(BytesIO(as_bram.post("/accounts/data/export/").getvalue())) as export:
        [account] = json.loads(export.read("linked-accounts.json"))
    confirms(as_bram)
    as_bram.post("/accounts/data/delete/")

    assert (account["provider"], account["id"], account["name"]) == ("Town Hall", "2", "bram")
    assert not SocialAccount.objects.exists()


def test_a_linked_account_shows_to_nobody_else(as_ada, as_root, ada):
    pages = [ada.get_absolute_url(), f"/admin/members/{ada.pk}/", "/admin/members/"]
    before = [words(as_root.get(each)) for each in pages]

    assert "Linked." in words(through(as_ada, "cleo", LINK, password=PASSWORD))
    assert [words(as_root.get(each)) for each in pages] == before
