import pytest
from PIL import Image
from playwright.sync_api import expect

from mafia_site.accounts import links, notices, passwords
from mafia_site.accounts.models import User
from tests import table
from tests.accounts.members import PASSWORD
from tests.browser import standard
from tests.browser.people import Person

pytestmark = pytest.mark.slow

PHONE = {"width": 360, "height": 700}


def register(page, name):
    page.get_by_label("Nickname").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Create my account").click()


@pytest.mark.browser_context_args(viewport=PHONE, timezone_id="Asia/Tokyo")
def test_a_newcomer_on_a_phone_registers_and_fills_in_a_profile(page, tmp_path):
    Image.new("RGB", (600, 400), "navy").save(tmp_path / "me.jpg")

    page.goto("/accounts/profile/")
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Show what I typed").check()
    expect(page.get_by_label("Password", exact=True)).to_have_attribute("type", "text")
    register(page, "Zoë Day")
    page.get_by_label("Upload a picture").set_input_files(tmp_path / "me.jpg")
    assert User.objects.get().time_zone == "Asia/Tokyo"
    page.get_by_role("button", name="Save profile").click()

    expect(page.get_by_role("heading", name="Zoë Day")).to_be_visible()
    expect(page.locator("img.avatar-l")).to_have_js_property("naturalWidth", 256)


@pytest.mark.parametrize("scripts", [True, False])
def test_notices_are_read_and_a_member_signs_out_with_or_without_scripts(new_context, scripts):
    page = new_context(java_script_enabled=scripts).new_page()
    page.goto("/accounts/signup/?next=/notices/")
    register(page, "Ada")
    expect(page.get_by_text("All quiet")).to_be_visible()
    ada = User.objects.get()
    notices.notify(ada, "Night 1 has begun.")

    page.reload()
    if not scripts:
        page.get_by_role("button", name="Mark all as read").click()
    expect(page.locator(".unread-count")).to_have_count(0)
    assert notices.unread_count(ada) == 0

    page.locator(".site-nav summary").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("banner").get_by_role("link", name="Sign in")).to_be_visible()


def test_account_pages_fit_a_phone_and_pass_axe_and_the_csp(new_context):
    page = new_context(viewport=PHONE).new_page()
    faults = standard.errors(page)
    wide = User.objects.create_user("W" * 32, motto="m" * 120, email="w" * 60 + "@example.org")

    def inspect(*paths):
        for path in paths:
            page.goto(path)
            faults.extend(standard.faults(page) + standard.faults_in_the_dark(page))

    inspect("/accounts/login/", passwords.recovery_path(wide, None), links.first_admin_path())
    register(page, "Root")
    expect(page.get_by_role("heading", name="Administration")).to_be_visible()
    notices.notify(User.objects.get(username="Root"), "Night 1 has begun.", "/")
    inspect("/admin/", "/admin/members/", f"/admin/members/{wide.pk}/", "/admin/invitations/")
    inspect("/accounts/profile/", wide.get_absolute_url(), "/notices/")

    assert faults == []


def test_a_form_that_htmx_could_not_send_says_so_until_it_goes_through(page):
    page.goto("/accounts/signup/?next=/accounts/email/")
    register(page, "Ada")
    page.get_by_label("Current password").fill(PASSWORD)
    page.locator("main form").evaluate(
        """form => {
            form.setAttribute("hx-post", location.pathname);
            form.setAttribute("hx-swap", "none");
            htmx.process(form);
        }"""
    )
    warning = page.get_by_text("The site did not confirm that")

    page.context.set_offline(True)
    page.get_by_role("button", name="Save").click()
    expect(warning).to_be_visible()

    page.context.set_offline(False)
    page.get_by_role("button", name="Save").click()
    expect(warning).to_be_hidden()


def test_signing_in_from_a_page_that_was_hidden_leads_back_to_it(page):
    User.objects.create_user("Root", PASSWORD, is_staff=True)

    page.goto("/admin/members/")
    page.get_by_role("main").get_by_role("link", name="Sign in").click()
    page.get_by_label("Nickname or email").fill("root")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()

    expect(page).to_have_url("/admin/members/")


def test_the_whole_two_step_key_shows_on_a_phone(new_context):
    ada = Person(new_context, table.Member("Ada"), width=360).opens("/accounts/security/two-step/")
    ada.fills("Current password", table.PASSWORD)
    ada.page.get_by_label("Current password").press("Enter")

    key = ada.page.get_by_label("Or give it this key")
    assert len(key.input_value()) == 32
    ada.looks("two-step-key")
    assert key.evaluate("k => k.scrollWidth <= k.clientWidth && k.scrollHeight <= k.clientHeight")
