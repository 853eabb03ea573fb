"""An administrator gives the site a name, a logo, an accent, a welcome and links."""

import re
from io import BytesIO
from itertools import product
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.mfa.adapter import get_adapter
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from icalendar import Calendar
from PIL import Image

from mafia_site.face import current, shades
from mafia_site.face.fields import Links
from mafia_site.face.models import Icon, StoredFace
from tests.accounts.members import upload
from tests.accounts.test_look import SURFACES, contrast, palette
from tests.face.administrator import logo, saves
from tests.table import Member, words


def icons(client):
    listed = client.get("/manifest.webmanifest").json()["icons"]
    return {(each["sizes"], each["purpose"]): each["src"] for each in listed}


def picture(client, path):
    return Image.open(BytesIO(client.get(path).content), formats=["PNG"])


def test_the_name_is_on_pages_as_text_and_names_the_app(root, client):
    saves(root, name="  Cafe\u0301   <Noir> ")

    page = client.get("/accounts/login/").text
    assert "· Café &lt;Noir&gt;</title>" in page
    assert ">Café &lt;Noir&gt;</bdi></a>" in page
    assert client.get("/manifest.webmanifest").json()["name"] == "Café <Noir>"


def test_the_name_is_in_the_calendar_and_the_authenticator_app(root, client):
    saves(root, name="Den & Co")
    feed = root.client.post("/notices/calendar/", {"change": "new"}, follow=True).context[
        "calendar"
    ]

    assert Calendar.from_ical(client.get(feed).content)["x-wr-calname"] == "Den & Co deadlines"
    address = get_adapter().build_totp_url(root.user, "SECRET")
    assert parse_qs(urlsplit(address).query)["issuer"] == ["Den & Co"]


@pytest.mark.parametrize(
    ("name", "sender"),
    [
        ('Den", <x@example.org>\r\nBcc: y@b.org', 'Den", <x@example.org> Bcc: y@b.org'),
        ("=?utf-8?q?a=0ABcc:_y@b.org?=", "= ?utf-8?q?a=0ABcc:_y@b.org?="),
        ("人狼の館, " * 6 + "人狼", "人狼の館," * 6 + "人狼"),
    ],
)
def test_mail_comes_in_the_sites_name_which_adds_no_header(root, client, delivered, name, sender):
    Member("Ada", email="ada@example.org")
    saves(root, name=name)
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})

    [mail] = delivered()
    [address] = mail["From"].addresses
    name = " ".join(name.split())
    # Python's reader puts a space between two encoded words, which mail programs do not.
    assert address.display_name.replace(" ", "") == sender.replace(" ", "")
    assert (address.addr_spec, mail["Bcc"]) == ("mafia@localhost", None)
    assert mail["Subject"].strip() == f"[{name}] Choose a new password"
    assert mail.get_content().strip().endswith(name)


def test_a_push_says_which_site_it_is_from(root, night_one, push):
    saves(root, name="The Den")
    phone = push.subscribe(night_one.marine)
    night_one.close()

    assert phone.shown[-1]["title"] == "Day 1 of The long night has begun. · The Den"


def test_another_process_shows_a_change_once_its_copy_is_old(db, client, monkeypatch):
    StoredFace.objects.create(pk=1, name="The Den")
    assert "The Den" not in client.get("/site/rules/").text

    monkeypatch.setattr(current, "FRESH_SECONDS", 0)

    assert "The Den" in client.get("/site/rules/").text


def test_an_error_page_keeps_the_name_and_asks_no_database(
    root, monkeypatch, django_assert_num_queries
):
    saves(root, name="The Den")
    monkeypatch.setattr(current, "FRESH_SECONDS", 0)

    with django_assert_num_queries(0):
        assert "The Den" in render_to_string("503.html")


def test_a_logo_becomes_every_icon_until_it_is_removed(root, client):
    standard = icons(client)
    saves(root, logo=logo())
    saves(root, name="The Den")

    own = icons(client)
    assert [picture(client, path).width for path in own.values()] == [192, 512, 512]
    assert f'content="http://testserver{own["512x512", "any"]}"' in client.get("/site/rules/").text
    assert own["192x192", "any"] in client.get("/service-worker.js").text

    saves(root, remove_logo="on")

    assert (icons(client), Icon.objects.count()) == (standard, 0)
    assert client.get(own["512x512", "any"]).status_code == 404


def test_a_dark_logo_on_nothing_is_put_on_white_inside_what_a_phone_cuts_out(root, client):
    drawn = Image.new("RGBA", (50, 50))
    drawn.paste("black", (5, 5, 45, 45))
    saves(root, logo=upload(drawn))

    icon = picture(client, icons(client)["512x512", "maskable"]).convert("L")
    left, top, _right, _bottom = icon.point(lambda level: level < 128).getbbox()
    assert 190 < ((256 - left) ** 2 + (256 - top) ** 2) ** 0.5 <= 0.4 * 512


def test_a_file_that_is_no_picture_is_refused_and_what_was_typed_stays(root):
    sent = {"rules": "Be kind", "logo": SimpleUploadedFile("logo.svg", b"<svg/>")}
    page = words(root.client.post("/admin/face/", sent))

    assert "not a picture that we can read" in page
    assert "Be kind" in page
    assert not StoredFace.objects.exists()


@pytest.mark.parametrize("typed", ["#00AA77", " 00aa77 ", "#0a7"])
def test_the_accent_is_a_stylesheet_that_browsers_keep(root, client, typed):
    saves(root, accent=typed)

    assert 'href="/site/accent/00aa77.css"' in client.get("/site/rules/").text
    assert "max-age" in client.get("/site/accent/00aa77.css")["Cache-Control"]
    assert client.get("/manifest.webmanifest").json()["theme_color"] == shades.sky("00aa77")


def test_the_standard_colours_can_be_had_back(root, client):
    saves(root, accent="#00aa77")
    saves(root, accent="#00aa77", remove_accent="on")

    assert "/site/accent/" not in client.get("/site/rules/").text


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_accent_can_be_read_on_every_ground_that_it_meets(scheme):
    pairs = [
        *product(["accent"], [*SURFACES, "accent-soft", "on-accent"]),
        *product(["text", "muted"], ["accent-soft"]),
        *product(["on-sky", "on-sky-muted"], ["sky-top", "sky-low"]),
    ]
    grounds = [palette(scheme, ":root", phase) for phase in (":root", ".is-day", ".is-night")]
    grounds = [each | {"on-sky": grounds[0]["on-sky"]} for each in grounds]

    for accent in map("".join, product(["00", "44", "99", "ff"], repeat=3)):
        line = shades.stylesheet(accent).splitlines()[1 + (scheme == "dark")]
        own = dict(re.findall(r"--([\w-]+): #(\w{6});", line))
        for colours in (each | own for each in grounds):
            assert min(contrast(*map(colours.get, pair)) for pair in pairs) >= 4.5, accent


def test_the_welcome_is_formatted_for_visitors_and_for_players(root, night_one):
    saves(root, welcome="Pull up a **chair**.\r\n\r\n<script>x</script>")

    for member in (Member(), night_one.ghost):
        page = member.client.get("/").text
        assert "<strong>chair</strong>" in page
        assert "&lt;script&gt;x" in page


def test_links_are_at_the_foot_and_come_back_in_the_form(root, client):
    page = saves(root, links="Chat <b> https://chat.example.org/?a=1&b=2\r\n\r\nexample.org\r\n")

    assert "Chat <b> https://chat.example.org/?a=1&b=2 example.org https://example.org" in page
    foot = client.get("/site/rules/").text.partition("<footer>")[2]
    assert '"https://chat.example.org/?a=1&amp;b=2" rel="noreferrer"><bdi>Chat &lt;b&gt;' in foot


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff Our\u00a0chat\thttps://example.org/a ",
        "Our chat: HTTPS://example.org/a",
        "- Our chat – example.org/a.",
        "Our chat (https://example.org/a)",
        "Our chat <https://example.org/a>",
        "https://example.org/a | Our chat",
        "[Our chat](https://example.org/a)",
    ],
)
def test_a_link_is_read_as_people_type_it(typed):
    assert Links().clean(typed) == [("Our chat", "https://example.org/a")]


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("name", "x" * 41, "That is 41 characters, and the limit is 40."),
        ("name", "\u200b\u3164", "nothing in it that can be seen"),
        ("accent", "red;}", "A colour looks like #1a56a8."),
        ("links", "Go javascript:alert(1)", "needs one web address"),
        ("links", "Our chat", "“Our chat” needs one web address"),
        ("links", "Write to ada@example.org", "has an email address"),
        ("links", "https://a.example https://b.example", "has two addresses"),
        ("links", "example.org\n" * 9, "That is 9 links, and the limit is 8."),
    ],
)
def test_what_cannot_be_used_is_refused_with_the_reason(root, field, typed, reason):
    assert reason in saves(root, **{field: typed})
    assert not StoredFace.objects.exists()


def test_only_an_administrator_changes_the_face(db):
    ada = Member("Ada").client

    assert ada.post("/admin/face/", {"name": "Mine"}).status_code == 404
    assert ada.post("/admin/checklist/", {"hide": ""}).status_code == 404
