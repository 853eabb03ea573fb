"""The people with whom a member will not play."""

import io
import json
import re
import zipfile

from django.utils import timezone

from games.models import Avoidance
from games.services import limits
from mafia_site.accounts import deletion
from mafia_site.accounts.models import User
from tests.table import Member, open_signups, words

LIST = "/accounts/avoid-list/"


def avoids(member, name):
    return words(member.client.post(LIST, {"member": name}, follow=True))


def confirms(member, asked, path="join/anyway/", **data):
    despite = re.search(r'name="despite" value="([^"]*)"', asked.text)[1]
    return member.submits(path, despite=despite, **data)


def warnings(member):
    return [n.text for n in member.user.notices.all() if "avoid list" in n.text]


def at_odds(table):
    ada, bo = table.member("Ada"), table.member("Bo")
    avoids(ada, "Bo")
    return ada, bo


def test_a_name_is_added_from_a_profile_or_as_typed_and_removed(clock):
    ada, bo = Member("Ada"), Member("Bo")
    assert f"{LIST}?member=Bo" in ada.client.get(bo.user.get_absolute_url()).text
    assert 'value="Bo"' in ada.client.get(f"{LIST}?member=Bo").text

    assert "Bo is on your list" in avoids(ada, "  bO ")
    assert "Bo is on your list" in avoids(ada, "Bo")
    assert "No member is called “Boo”" in avoids(ada, "Boo")
    assert "You cannot avoid yourself" in avoids(ada, "ada")
    assert "Your list is empty" in words(ada.client.post(LIST, {"remove": "Bo"}, follow=True))


def test_the_list_has_a_limit(clock):
    ada, _bo = Member("Ada"), Member("Bo")
    names = [f"m{number}" for number in range(limits.AVOIDED.most)]
    others = User.objects.bulk_create(User(username=each, name_key=each) for each in names)
    rows = (Avoidance(user=ada.user, avoided=each, at=timezone.now()) for each in others)
    Avoidance.objects.bulk_create(rows)

    assert "The limit is 100 people on your avoid list" in avoids(ada, "Bo")


def test_the_list_is_exported_and_goes_with_either_account(clock):
    ada, bo, cy = Member("Ada"), Member("Bo"), Member("Cy")
    avoids(ada, "Bo")
    avoids(bo, "Cy")
    content = ada.client.post("/accounts/data/export/").getvalue()
    [row] = json.loads(zipfile.ZipFile(io.BytesIO(content)).read("avoid-list.json"))
    assert row["member"] == "Bo"

    deletion.delete(bo.user)

    assert not Avoidance.objects.exists()
    assert "Your list is empty" in words(cy.client.get(LIST))


def test_a_member_must_confirm_and_again_if_another_has_come_meanwhile(clock):
    table = open_signups(clock)
    (ada, bo), cy = at_odds(table), table.member("Cy")
    avoids(ada, "Cy")
    bo.submits("join/")

    asked = ada.submits("join/")
    assert "someone from your avoid list: Bo." in words(asked)
    cy.submits("join/")
    asked = confirms(ada, asked)
    assert "someone from your avoid list: Bo and Cy." in words(asked)
    assert table.game.signups.count() == 2

    assert "You have a seat" in words(confirms(ada, asked))


def test_a_moderator_counts_even_by_an_invitation_link(clock):
    table = open_signups(clock, visibility="invitation")
    ada = table.member("Ada")
    avoids(ada, "Mod")
    ada.client.get(f"/invitations/{table.game.invitation}/")

    assert "avoid list: Mod." in words(ada.submits("join/"))


def test_an_offer_to_replace_is_warned_of_the_players(night_one):
    ada = night_one.member("Ada")
    avoids(ada, "Medic")

    asked = ada.submits("join/")

    assert "avoid list: Medic." in words(asked)
    assert "Leave the waiting list" in words(confirms(ada, asked))


def test_asking_to_share_a_seat_is_warned_and_keeps_what_was_typed(clock):
    table = open_signups(clock, allows_pairs=True)
    ada, bo = at_odds(table)
    bo.submits("join/")

    asked = ada.submits("share/", owner="Bo", name="Two Heads")

    assert "avoid list: Bo." in words(asked)
    assert 'value="Two Heads"' in asked.text
    assert "Waiting for Bo to agree" in words(confirms(ada, asked, "share/", owner="Bo"))


def test_a_member_is_told_once_however_often_the_other_comes_and_goes(clock):
    ada, bo = at_odds(open_signups(clock))
    ada.submits("join/")

    for path in ("join/", "leave/", "join/"):
        bo.submits(path)
        ada.user.notices.update(read=True)

    assert warnings(ada) == ["Bo, who is on your avoid list, has joined The long night."]


def test_a_player_is_told_of_a_replacement_or_a_moderator_but_not_of_an_offer(night_one):
    medic, bo, _cy = night_one.medic, night_one.member("Bo"), night_one.member("Cy")
    avoids(medic, "Bo")
    avoids(medic, "Cy")
    bo.submits("join/")
    assert not warnings(medic)

    night_one.mod.submits("dashboard/seats/1/replace/", newcomer="Bo", reason="Ill")
    night_one.mod.submits("dashboard/moderators/add/", member="Cy")

    assert [each[:2] for each in warnings(medic)] == ["Cy", "Bo"]


def test_under_aliases_one_who_waits_is_told_of_only_on_getting_a_seat(clock):
    table = open_signups(clock, "classic", anonymous=True, size=3, starts_when_full=False)
    ada, bo = at_odds(table)
    for member in (ada, table.member("Cy"), table.member("Di"), bo):
        member.submits("join/")
    assert not warnings(ada)

    table.member("Cy").submits("leave/")

    assert warnings(ada)
