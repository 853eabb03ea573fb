"""New members accept the site rules."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone

from mafia_site.accounts import links
from mafia_site.accounts.models import Link, User
from mafia_site.face.models import Acceptance
from tests.accounts.members import PASSWORD, register, sign_in, who
from tests.face.administrator import saves
from tests.table import words

RULES = "1. Attack the **play**, never the player.\n2. One account each."


def test_anyone_can_read_the_rules_from_the_foot_of_a_page(root, client):
    assert "/site/rules/" not in client.get("/accounts/login/").text
    saves(root, rules=RULES)

    assert 'href="/site/rules/"' in client.get("/accounts/login/").text
    assert "<strong>play</strong>" in client.get("/site/rules/").text


@pytest.mark.parametrize("invited", [False, True])
def test_nobody_registers_without_accepting_them(root, client, clock, invited):
    saves(root, rules=RULES)
    path = links.issue(Link.Purpose.INVITATION, issued_by=root.user) if invited else None
    path = path or "/accounts/signup/"

    refusal = words(register(client, "Ada", path))
    assert "One account each." in refusal
    assert "Accept the site rules to register." in refusal
    assert not User.objects.named("Ada")

    register(client, "Ada", path, accept_rules="on")

    assert User.objects.named("Ada").get().rules_acceptance.at == timezone.now()


def test_one_who_joined_before_there_were_rules_is_asked_nothing(root, client):
    register(client, "Ada", accept_rules="on")
    client.logout()
    saves(root, rules=RULES)

    sign_in(client, "Ada")

    assert (who(client), Acceptance.objects.count()) == ("Ada", 0)


def test_the_acceptance_is_in_a_members_export_and_goes_with_their_account(root, client, clock):
    saves(root, rules=RULES)
    register(client, "Ada", accept_rules="on")

    export = ZipFile(BytesIO(client.post("/accounts/data/export/").getvalue()))
    assert json.loads(export.read("site-rules.json")) == {"accepted_at": "2030-03-04T12:00:00Z"}

    client.post("/accounts/data/delete/", {"password": PASSWORD})

    assert not Acceptance.objects.exists()
