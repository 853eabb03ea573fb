import pytest
from django.test import Client

from tests.accounts.members import NEW_PASSWORD, PASSWORD, sign_in, who


@pytest.mark.parametrize("name", ["Ada Lovelace", " @ada  LOVELACE.\x00", "ADA@example.org"])
def test_a_member_signs_in_by_any_spelling_of_their_nickname_or_email(client, ada, name):
    assert sign_in(client, name, next="/notices/").url == "/notices/"
    assert who(client) == "Ada Lovelace"


@pytest.mark.parametrize("name", ["Ada Lovelace", "Stranger"])
def test_a_wrong_password_and_an_unknown_nickname_get_the_same_answer(client, ada, name):
    assert "nickname and password don’t match" in sign_in(client, name, "wrong").text
    assert not who(client)


def test_respelling_a_nickname_buys_no_more_guesses(client, ada):
    for marks in range(1, 6):
        sign_in(client, "Ada Lovelace" + "!" * marks, "wrong")

    assert "Too many wrong passwords" in sign_in(client, "Ada Lovelace").text
    assert not who(client)


def test_signing_out_takes_a_post(as_ada):
    as_ada.get("/accounts/logout/")
    assert who(as_ada)
    as_ada.post("/accounts/logout/")
    assert not who(as_ada)


def change_password(client, current):
    data = {"password": current, "new_password": NEW_PASSWORD}
    return client.post("/accounts/password/change/", data)


def test_changing_a_password_signs_out_every_other_device(client, ada, as_ada):
    sign_in(client, "Ada Lovelace")

    change_password(as_ada, PASSWORD)

    assert (who(as_ada), who(client)) == ("Ada Lovelace", "")
    assert sign_in(Client(), "Ada Lovelace", NEW_PASSWORD).status_code == 302


def test_someone_at_a_members_keyboard_gets_few_guesses_at_their_password(as_ada):
    replies = [change_password(as_ada, "wrong") for _ in range(6)]

    assert "not your current password" in replies[0].text
    assert replies[-1].status_code == 429


@pytest.mark.parametrize(
    ("password", "kept"), [(PASSWORD, "new@example.org"), ("wrong", "ada@example.org")]
)
def test_changing_an_email_address_takes_the_password(ada, as_ada, password, kept):
    as_ada.post("/accounts/email/", {"email": "new@example.org", "password": password})

    ada.refresh_from_db()
    assert ada.email == kept
