import json

import pytest
from playwright.sync_api import expect

from mafia_site.accounts.models import User
from mafia_site.notifications import mail, preferences
from mafia_site.notifications.models import Kind
from tests.browser import standard
from tests.browser.people import sign_in
from tests.notifications.receivers import Browser
from tests.table import Member

pytestmark = pytest.mark.slow

PHONE = {"width": 360, "height": 700}
SETTINGS = "/notices/settings/"

# A real subscription is made by the browser's maker, whom a test must not call.
SUBSCRIBES = """
PushManager.prototype.getSubscription = async () => {
  const applicationServerKey = JSON.parse(sessionStorage.key_ ?? "null");
  return applicationServerKey && { endpoint: MADE.address, options: { applicationServerKey } };
};
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  sessionStorage.key_ = JSON.stringify([...applicationServerKey]);
  const keys = { p256dh: MADE.public_key, auth: MADE.auth_secret };
  return { toJSON: () => ({ endpoint: MADE.address, keys }) };
};
"""


@pytest.fixture
def as_ada(new_context):
    def open_page(**options):
        context = new_context(viewport=PHONE, **options)
        sign_in(context, Member("Ada"))
        return context.new_page()

    return open_page


def test_notices_are_chosen_without_scripts(as_ada):
    page = as_ada(java_script_enabled=False)
    page.goto("/notices/")
    page.get_by_role("main").get_by_role("link", name="Settings").click()
    page.get_by_label("A new phase begins: Email").uncheck()
    page.get_by_label("From").fill("22:30")
    page.get_by_label("Until").fill("07:00")
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("Saved.")).to_be_visible()
    expect(page.get_by_label("From")).to_have_value("22:30")
    assert preferences.of(User.objects.get()).turned_off == ["phase-email"]


def test_a_device_is_turned_on_and_its_worker_shows_a_push_and_keeps_no_page(
    as_ada, live_server, settings
):
    settings.PUSH_SERVICES = ["push.invalid"]
    made = Browser("https://push.invalid/a").subscription
    page = as_ada(permissions=["notifications"])
    page.add_init_script(f"const MADE = {json.dumps(made)};{SUBSCRIBES}")
    page.goto(SETTINGS)
    page.get_by_role("button", name="Turn on for this device").click()

    expect(page.get_by_text("This device", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="Turn on for this device")).to_be_hidden()
    assert User.objects.get().devices.get().public_key == made["public_key"]

    tools = page.context.new_cdp_session(page)
    workers = []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: workers.extend(news["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    page.reload()
    words = {"title": "Day 1 has begun.", "body": "", "path": "/", "tag": "a"}
    worker = workers[0]["registrationId"]
    tools.send(
        "ServiceWorker.deliverPushMessage",
        {"origin": live_server.url, "registrationId": worker, "data": json.dumps(words)},
    )
    shown = page.evaluate(
        """async () => {
            const worker = await navigator.serviceWorker.ready;
            for (let tries = 0; tries < 100; tries++) {
                await new Promise((go) => setTimeout(go, 100));
                const [first] = await worker.getNotifications();
                if (first) return first.title;
            }
        }"""
    )
    assert shown == words["title"]
    assert page.evaluate("caches.keys()") == []


def test_a_browser_that_forbids_notifications_is_told_what_to_do(as_ada):
    page = as_ada(permissions=[])
    page.goto(SETTINGS)
    page.get_by_role("button", name="Turn on for this device").click()

    expect(page.get_by_text("has not allowed notifications")).to_be_visible()


def test_the_site_can_be_installed(page):
    page.goto("/")
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]

    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    for icon in page.request.get("/manifest.webmanifest").json()["icons"]:
        assert page.request.get(icon["src"]).headers["content-type"] == icon["type"]


def test_the_pages_fit_a_phone_and_pass_axe_and_the_csp(as_ada):
    page = as_ada()
    faults = standard.errors(page)
    ada = User.objects.get()
    ada.devices.create(digest="a", name="Firefox on Android")
    preferences.set_calendar(ada, on=True)

    for path in (SETTINGS, mail.unsubscribe_path(ada, Kind.PHASE)):
        page.goto(path)
        faults += standard.faults(page) + standard.faults_in_the_dark(page)

    assert faults == []
