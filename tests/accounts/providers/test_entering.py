"""Registering and signing in, through a real OpenID Connect server."""

from datetime import timedelta

import pytest
import time_machine
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from mafia_site.accounts import links, standing
from mafia_site.accounts.models import Link, SitePolicy, User
from tests.accounts.members import sign_in, who
from tests.accounts.providers import town_hall
from tests.accounts.providers.town_hall import REGISTER, START, joins, through, visit
from tests.table import words

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("_town_hall")]


def token(purpose):
    return links.issue(purpose).split("/")[-2]


def test_a_first_sign_in_suggests_a_nickname_and_makes_no_account_until_it_is_chosen(client):
    page = through(client, "bram", next="/notices/")

    assert 'name="username" value="bram"' in page.text
    assert not User.objects.people().exists()
    assert client.post(REGISTER, {"username": " Bram  Stoker "})["Location"] == "/notices/"
    assert who(client) == "Bram Stoker"
    assert not User.objects.people().get().has_usable_password()


def test_a_later_sign_in_goes_straight_in_is_listed_and_lasts(as_bram):
    phone = Client()

    page = through(phone, "bram", next="/accounts/security/")

    assert who(phone) == "Bram"
    assert "Sign out everywhere else" in words(page)
    assert phone.session.get_expiry_age() > timedelta(days=179).total_seconds()


def test_only_an_id_and_a_name_are_kept(as_bram):
    stored = str([each.get_decoded() for each in Session.objects.all()])

    assert SocialAccount.objects.get().extra_data == {"name": "bram"}
    assert not SocialToken.objects.exists()
    assert "eyJ" not in stored
    assert "example.org" not in stored


def test_an_email_address_that_is_a_members_neither_opens_their_account_nor_blocks(client, ada):
    joins(client, "ada")

    assert who(client) == "Ada"
    assert User.objects.named("Ada").get().email == ""


@pytest.mark.parametrize(
    ("name", "reason"),
    [("cleo", "already a member called CLEO"), ("unvote", "means something in a vote")],
)
def test_a_taken_or_unfit_name_is_explained_and_another_can_be_chosen(client, name, reason):
    User.objects.create_user("CLEO")

    assert reason in words(through(client, name))
    assert reason in words(client.post(REGISTER, {"username": name}))
    assert not SocialAccount.objects.exists()
    client.post(REGISTER, {"username": "Another"})
    assert who(client) == "Another"


def test_one_account_there_makes_one_member_here(client):
    other = Client()
    through(other, "bram")
    joins(client, "bram")

    assert "out of date" in words(other.post(REGISTER, {"username": "Second"}))
    assert User.objects.people().count() == 1


def test_a_registration_form_left_open_lapses(client):
    through(client, "bram")

    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        assert "out of date" in words(client.post(REGISTER, {"username": "Bram"}))


@pytest.mark.parametrize("registration", ["invitation", "closed"])
def test_a_site_that_is_not_open_lets_members_in_and_no_strangers(as_bram, registration):
    SitePolicy.objects.create(registration=registration)
    stranger, phone = Client(), Client()

    assert "No member has linked that account" in words(joins(stranger, "cleo"))
    through(phone, "bram")
    assert (who(stranger), who(phone)) == ("", "Bram")


def test_an_invitation_lets_one_person_in(client):
    SitePolicy.objects.create(registration="invitation")
    invitation, second = token(Link.Purpose.INVITATION), Client()
    through(second, "cleo", token=invitation)

    assert invitation not in str(dict(second.session))
    joins(client, "bram", token=invitation)
    assert "no longer works" in words(second.post(REGISTER, {"username": "Cleo"}))
    assert (who(client), who(second)) == ("Bram", "")


def test_an_invitation_outlasts_a_try_that_failed(client):
    SitePolicy.objects.create(registration="invitation")
    leaving = client.post(START, {"token": token(Link.Purpose.INVITATION)})
    client.get(visit(leaving, "bram", allow=""))

    joins(client, "bram")

    assert who(client) == "Bram"


def test_an_invitation_does_not_open_a_closed_site(client):
    SitePolicy.objects.create(registration="closed")

    page = joins(client, "bram", token=token(Link.Purpose.INVITATION))

    assert "Registration is closed" in words(page)
    assert who(client) == ""


def test_the_first_administrators_link_works_on_a_closed_site(client):
    SitePolicy.objects.create(registration="closed")

    joins(client, "bram", token=token(Link.Purpose.FIRST_ADMIN))

    assert User.objects.administrators().get().username == "Bram"


def test_a_banned_member_reads_what_a_password_would_have_told_them(as_bram, ada):
    for member in User.objects.people():
        standing.ban(member, "Talking outside the thread")
    ban, phone = "banned this account. Their reason: Talking outside the thread", Client()

    assert ban in words(sign_in(Client(), "Ada Lovelace"))
    assert ban in words(through(phone, "bram"))
    assert who(phone) == ""


def test_a_way_back_works_once_and_only_in_the_browser_that_set_out(as_bram):
    phone, other = Client(), Client()
    way_back = visit(phone.post(START), "bram")

    assert "out of date" in words(other.get(way_back))
    phone.get(way_back)
    assert "out of date" in words(phone.get(way_back))
    assert (who(phone), who(other)) == ("Bram", "")


def test_a_sign_in_leads_to_no_other_site(as_bram):
    phone = Client()
    way_back = visit(phone.post(START, {"next": "https://elsewhere.example/"}), "bram")

    assert phone.get(way_back)["Location"] == "/"


def test_cancelling_there_is_explained(client):
    page = client.get(visit(client.post(START), "bram", allow=""))

    assert "Town Hall did not let you through" in words(page)


def test_a_wrong_client_secret_is_named_in_the_log_with_no_code(client, issuer, settings, caplog):
    settings.SIGN_IN_PROVIDERS = town_hall.at(issuer, secret="last-years-secret")
    way_back = visit(client.post(START), "bram")

    assert "Town Hall refused" in words(client.get(way_back))
    assert "/o/token/ answered 401 (invalid_client)" in caplog.text
    assert way_back.partition("code=")[2][:10] not in caplog.text
    assert "last-years-secret" not in caplog.text


def test_a_new_providers_user_is_not_the_old_providers_user_of_that_id(as_bram):
    SocialAccount.objects.update(provider="https://old.example.org")
    stranger = Client()

    assert "Choose your nickname" in words(through(stranger, "bram"))
    assert who(stranger) == ""
