"""Signing in through a real OpenID Connect server, on two origins that are not the site's."""

import pytest
from playwright.sync_api import expect

from mafia_site.accounts import links
from mafia_site.accounts.models import Link, SitePolicy, User
from mafia_site.accounts.providers.configured import Provider
from tests.accounts.providers import town_hall
from tests.browser import standard
from tests.browser.people import PHONE, Person
from tests.table import PASSWORD, Member

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def issuer(tmp_path_factory, live_server):
    with town_hall.running(tmp_path_factory.mktemp("provider"), live_server.url) as address:
        yield address


@pytest.fixture(autouse=True)
def _providers(issuer, settings):
    never_pressed = Provider("discord", "Discord", "discord", "1", "unused")
    settings.SIGN_IN_PROVIDERS = {"discord": never_pressed, **town_hall.at(issuer)}


def at_town_hall(person, name, answer="Authorize"):
    person.fills("Username:", name)
    person.fills("Password:", name)
    person.presses("Log in")
    person.presses(answer)


def is_sound(person, name):
    person.page.wait_for_load_state()
    person.looks(f"providers-{name}")
    assert not standard.faults(person.page)


def test_a_newcomer_on_a_phone_is_invited_registers_and_confirms(new_context):
    SitePolicy.objects.create(registration="invitation")
    User.objects.create_user("Bram")
    bram = Person(new_context, width=PHONE).opens(links.issue(Link.Purpose.INVITATION))
    is_sound(bram, "invited")

    bram.presses("Continue with Town Hall")
    at_town_hall(bram, "bram")
    bram.sees("There is already a member called Bram")
    is_sound(bram, "register")
    bram.fills("Nickname", "Bram Stoker")
    bram.presses("Create my account")
    bram.page.wait_for_url("/")

    bram.opens("/accounts/email/").fills("Email", "bram@example.org")
    is_sound(bram, "unconfirmed")
    bram.presses("Confirm with Town Hall")
    at_town_hall(bram, "bram")  # It asks again, although he is signed in there.
    bram.sees("You have confirmed that it is you")
    expect(bram.page.get_by_label("Email", exact=True)).to_have_value("bram@example.org")
    bram.looks("providers-confirmed")
    bram.presses("Save")
    bram.sees("Saved.")

    bram.opens("/accounts/security/")
    is_sound(bram, "security")


def test_a_member_links_signs_in_and_unlinks_without_scripts(new_context):
    ada = Person(new_context, Member("Ada"), java_script_enabled=False)
    ada.opens("/accounts/security/").page.get_by_role("link", name="Link…").last.click()
    ada.fills("Current password", PASSWORD)
    ada.keeps("providers-link")
    ada.presses("Continue to Town Hall")
    at_town_hall(ada, "ada")
    ada.sees("You can now sign in with Town Hall")
    ada.keeps("providers-linked")

    ada.page.context.clear_cookies()
    ada.opens("/accounts/security/").keeps("providers-sign-in")
    ada.presses("Continue with Town Hall")
    at_town_hall(ada, "ada", "Cancel")
    ada.sees("Town Hall did not let you through")
    ada.keeps("providers-cancelled")
    ada.presses("Go back")
    ada.presses("Continue with Town Hall")
    ada.presses("Authorize")

    ada.presses("Unlink…")
    ada.fills("Current password", PASSWORD)
    ada.presses("Unlink")
    ada.sees("Unlinked.")
    assert not ada.faults
