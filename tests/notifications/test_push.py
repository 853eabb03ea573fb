import json

import pytest
from django.conf import settings as site_settings
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid

from mafia_site.notifications import devices, push_keys
from mafia_site.notifications.forms import DeviceForm
from mafia_site.notifications.models import Device
from mafia_site.outbox.models import Job
from tests.notifications.members import SITE, chooses
from tests.notifications.receivers import Browser
from tests.table import Member, words


def test_a_push_is_encrypted_for_its_browser_and_signed_by_the_site(game, push):
    phone = push.subscribe(game.marine)
    game.close()

    assert phone.shown == [
        {
            "title": "Day 1 of The long night has begun.",
            "body": "Day 1 ends Thu 7 Mar, 12:00 (UTC).",
            "path": game.url,
            "tag": f"{game.slug}/phase",
        }
    ]
    headers = phone.requests[0][0]
    token, key = headers["Authorization"].removeprefix("vapid t=").split(",k=")
    claims = json.loads(urlsafe_base64_decode(token.split(".")[1]))
    assert Vapid.verify(headers["Authorization"])
    assert (claims["aud"], claims["sub"]) == (f"https://{push.host}", SITE)
    assert f'data-key="{key}"' in game.marine.client.get("/notices/settings/").text
    assert (headers["Content-Encoding"], headers["TTL"]) == ("aes128gcm", "86400")


def test_the_keys_are_kept_in_the_data_folder_for_its_owner_alone():
    pair, path = push_keys.pair(), site_settings.DATA_DIR / "push-keys"

    assert path.read_text().split() == list(pair)
    assert path.stat().st_mode & 0o077 == 0


def test_pushes_are_turned_off_apart_from_email(game, mail, push):
    ghosts, infs = push.subscribe(game.ghost), push.subscribe(game.inf)
    chooses(game.ghost, off=["phase-push"])
    chooses(game.inf, off=["phase-email"])
    game.close()

    assert (len(ghosts.shown), len(mail.of(game.ghost))) == (0, 1)
    assert (len(infs.shown), len(mail.of(game.inf))) == (1, 0)


def test_a_push_service_that_is_down_delays_the_push_and_nothing_else(game, mail, push):
    phone, push.status = push.subscribe(game.ghost), 503
    game.close()
    assert (game.phase.kind, len(mail.of(game.ghost)), phone.shown) == ("day", 1, [])

    push.status = 201
    game.clock.run(minutes=1)
    assert (len(mail.of(game.ghost)), len(phone.shown)) == (1, 1)


@pytest.mark.parametrize(("status", "kept"), [(410, False), (404, False), (307, True)])
def test_a_gone_subscription_is_dropped_and_a_redirect_is_not_followed(game, push, status, kept):
    push.subscribe(game.ghost)
    push.status = status
    game.close()

    assert push.asked == ["/send/0"]
    assert Device.objects.exists() == kept
    assert not Job.objects.filter(kind="letter").exists()


@pytest.mark.parametrize(
    ("address", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com/a\r\nHost: example.org", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_an_address_must_be_https_and_of_a_known_service(address, known):
    assert DeviceForm(Browser(address).subscription).is_valid() == known


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"address": "https://example.org/a"}, "push service that the site does not know"),
        ({"public_key": "B" + "A" * 86}, "arrived incomplete"),
        ({"auth_secret": "é"}, "arrived incomplete"),
        ({"address": "\0"}, "arrived incomplete"),
    ],
)
def test_a_subscription_that_cannot_work_is_refused_with_the_reason(db, push, change, why):
    data = push.browser().subscription | change
    reply = Member("Ada").client.post("/notices/devices/add/", data, follow=True)

    assert why in words(reply)
    assert not Device.objects.exists()


def test_a_device_is_removed_only_by_its_owner_or_by_signing_out_on_it(db, push):
    ada, ada_at_work, bram = Member("Ada"), Member("Ada"), Member("Bram")
    push.subscribe(ada)
    push.subscribe(ada_at_work)
    ada_at_work.client.post("/accounts/logout/")
    phone = Device.objects.get()
    assert phone.address.endswith("/0")

    bram.client.post("/notices/devices/remove/", {"device": phone.digest})
    assert Device.objects.exists()
    ada.client.post("/notices/devices/remove/", {"device": phone.digest})
    assert not Device.objects.exists()


def test_past_the_limit_the_oldest_device_goes(db, push):
    ada = Member("Ada")
    added = [push.subscribe(ada).subscription["address"] for _ in range(devices.MOST + 1)]

    assert {device.address for device in ada.user.devices.all()} == set(added[1:])
