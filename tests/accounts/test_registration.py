import pytest
from django.test import Client

from mafia_site.accounts import links
from mafia_site.accounts.forms.entrance import RegisterForm
from mafia_site.accounts.models import Link, SitePolicy, User
from tests.accounts.members import link_in, register, who


def test_a_nickname_and_a_password_lead_straight_to_where_the_newcomer_was_going(client):
    reply = register(client, "Борис Годунов", next="/setups/")

    assert reply.url == "/setups/"
    assert who(client) == "Борис Годунов"
    assert not User.objects.get().is_staff


def test_registering_never_leads_to_another_site(client):
    assert register(client, "Bram", next="https://example.org/").url == "/"


@pytest.mark.parametrize("name", ["ada lovelace", "ADA   LOVELACE!", "@Ａda Lovelace"])
def test_a_nickname_that_a_vote_could_not_tell_from_another_is_taken(client, ada, name):
    reply = register(client, name, email="bram@example.org")

    assert "already a member called Ada Lovelace" in reply.text
    assert 'value="bram@example.org"' in reply.text
    assert User.objects.count() == 1


def test_the_slower_of_two_people_registering_one_nickname_is_told(client, monkeypatch):
    save = RegisterForm.save

    def overtaken(form, request):
        User.objects.create_user("BRAM")
        return save(form, request)

    monkeypatch.setattr(RegisterForm, "save", overtaken)

    assert "just taken that nickname" in register(client, "Bram").text


@pytest.mark.parametrize(
    ("name", "reason"),
    [("x" * 33, "at most 32"), ("No one", "means something in a vote"), (" ", "Choose a nickname")],
)
def test_a_bad_nickname_gets_its_reason(client, name, reason):
    assert reason in register(client, name).text
    assert not User.objects.exists()


def test_pasted_details_are_stored_as_if_typed_cleanly(client):
    register(client, "\ufeff Zoe\u0308 \x00 Day\r\n", email=" Zoe@Example.ORG\x00 ")

    assert list(User.objects.values_list("username", "email")) == [("Zoë Day", "zoe@example.org")]


def test_an_email_address_belongs_to_one_account(client, ada):
    assert "already has that email" in register(client, "Bram", email="ADA@example.org").text


def test_a_common_password_is_refused(client):
    assert "too common" in register(client, "Bram", password1="password123").text


@pytest.mark.parametrize(("sent", "kept"), [("Asia/Tokyo", "Asia/Tokyo"), ("Mars/Sara", "")])
def test_the_browsers_time_zone_is_kept_if_it_is_one(client, sent, kept):
    register(client, "Bram", time_zone=sent)

    assert User.objects.get().time_zone == kept


@pytest.mark.parametrize(
    ("policy", "words"), [("closed", "Registration is closed"), ("invitation", "By invitation")]
)
def test_nobody_walks_in_unless_registration_is_open(client, policy, words):
    SitePolicy.objects.create(pk=1, registration=policy)

    assert words in register(client, "Bram").text
    assert not User.objects.exists()


@pytest.fixture
def invitation(as_root):
    as_root.post("/admin/", {"registration": "invitation", "hosting": "everyone"})
    return link_in(as_root.post("/admin/invitations/", {"note": "Bram"}, follow=True).text)


def test_an_invitation_outlasts_a_look_and_a_slip_and_then_admits_one(client, invitation):
    client.get(invitation)
    register(client, "Root", invitation)
    register(client, "Bram", invitation)

    assert who(client) == "Bram"
    assert not User.objects.get(username="Bram").is_staff
    assert "no longer works" in register(Client(), "Cleo", invitation).text


def test_two_people_racing_for_one_invitation_make_one_account(client, invitation, monkeypatch):
    save = RegisterForm.save

    def overtaken(form, request):
        links.spend(Link.objects.get())
        return save(form, request)

    monkeypatch.setattr(RegisterForm, "save", overtaken)

    assert "no longer works" in register(client, "Bram", invitation).text
    assert not User.objects.named("Bram")


def test_an_invitation_does_not_open_a_closed_site(client, invitation):
    SitePolicy.objects.update(registration="closed")

    assert "Registration is closed" in register(client, "Bram", invitation).text


def test_an_invitation_is_withdrawn_only_after_asking(client, as_root, invitation):
    path = f"/admin/invitations/{Link.objects.get().pk}/withdraw/"

    assert "Withdraw the invitation for" in as_root.get(path).text
    assert client.get(invitation).status_code == 200
    as_root.post(path)
    assert client.get(invitation).status_code == 404


def test_an_invitation_cannot_pass_for_the_first_administrators_link(client):
    path = links.issue(Link.Purpose.INVITATION).replace("invitation", "first-admin")

    assert register(client, "Bram", path).status_code == 404


def test_the_first_administrator_is_made_once_however_many_links_were_printed(client):
    first, second = links.first_admin_path(), links.first_admin_path()

    assert register(client, "Root", first).url == "/admin/"
    assert User.objects.get().is_staff
    assert links.first_admin_path() is None
    assert register(Client(), "Bram", second).status_code == 404


def test_a_member_who_registered_before_seeing_the_link_can_still_use_it(as_ada):
    path = links.first_admin_path()

    as_ada.get(path)
    assert not User.objects.get().is_staff
    as_ada.post(path)
    assert User.objects.get().is_staff
