import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.test import Client

from mafia_site.accounts import session_store, sign_ins
from mafia_site.notifications import devices
from tests.accounts.members import NEW_PASSWORD, PASSWORD, sign_in, who

PAGE = "/accounts/security/"
ADA = "Ada Lovelace"


def signed_in_on(agent, name=ADA):
    client = Client(headers={"User-Agent": agent})
    sign_in(client, name)
    return client


def listed(client):
    return re.findall(r"<h3>(.*?)</h3>", client.get(PAGE).text)


def handles(client):
    return re.findall(r'name="end" value="([0-9a-f]+)"', client.get(PAGE).text)


@pytest.fixture
def desk(ada):
    return signed_in_on("Mozilla/5.0 (X11; Linux x86_64) Firefox/140.0")


@pytest.fixture
def phone(ada):
    return signed_in_on("Mozilla/5.0 (iPhone; like Mac OS X) Safari/604.1")


def test_a_member_sees_their_own_sign_ins_and_no_key(desk, phone, as_root):
    assert listed(desk) == ["Firefox on Linux", "Safari on iPhone"]
    assert phone.session.session_key[8:] not in desk.get(PAGE).text


def test_one_is_ended_and_the_rest_stay(desk, phone):
    newest = signed_in_on("Chrome")
    desk.post(PAGE, {"end": handles(desk)[0]})

    assert [who(each) for each in (desk, phone, newest)] == [ADA, ADA, ""]


def test_all_the_others_are_ended_at_once(desk, phone, as_root):
    desk.post(PAGE, {"end": "others"})

    assert [who(each) for each in (desk, phone, as_root)] == [ADA, "", "Root"]


def test_nobody_else_sees_or_ends_them_even_if_keys_start_alike(ada, root, monkeypatch):
    for module in (session_store, sign_ins):
        monkeypatch.setattr(module, "prefix", lambda member: "samesame")
    desk, phone, other = signed_in_on("Firefox"), signed_in_on("Safari"), signed_in_on("", "Root")
    other.post(PAGE, {"end": handles(desk)[0]})

    assert listed(other) == ["A browser"]
    assert who(phone) == ADA


def test_a_lost_phone_that_is_signed_out_gets_no_more_pushes(ada, desk, phone):
    device = devices.add(ada, "", address="https://push.example", public_key="", auth_secret="")
    session = phone.session
    session[devices.SESSION_KEY] = device.digest
    session.save()
    desk.post(PAGE, {"end": "others"})

    assert not ada.devices.exists()


def test_a_new_password_leaves_only_this_one(desk, phone):
    desk.post("/accounts/password/change/", {"password": PASSWORD, "new_password": NEW_PASSWORD})

    assert listed(desk) == ["Firefox on Linux"]


def test_lapsed_sign_ins_do_not_pile_up(desk):
    with time_machine.travel(timedelta(days=181)):
        signed_in_on("Chrome")

    assert Session.objects.count() == 1
