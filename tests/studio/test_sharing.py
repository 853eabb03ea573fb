"""Who can see a setup, its versions, and its file."""

import codecs
import re

import pytest

from games import setups
from games.studio import urls
from games.studio.models import Draft
from games.studio.views.drafts import blank
from tests.studio.author import Author
from tests.table import Member, words

CAFE = blank().replace("New setup", "Café noir")


@pytest.fixture
def ada(db):
    return Author("Ada").starts(name="Harbour")


def addresses(draft):
    fill = {"section": "roles", "number": "1", "name": "casts"}
    inner = [re.sub(r"<\w+:(\w+)>", lambda m: fill[m[1]], str(each.pattern)) for each in urls.draft]
    return [f"{draft.get_absolute_url()}{path}?key=goon" for path in inner] + [
        f"/setups/{draft.slug}/",
        f"/setups/{draft.slug}/practice/",
    ]


@pytest.mark.parametrize("is_published", [False, True])
def test_nobody_else_reaches_a_draft_by_any_route(ada, is_published):
    if is_published:
        ada.presses("versions/1/publish/")
    draft, bram, staff = ada.draft, Author("Bram").starts(), Member("Root", is_staff=True)
    borrowed = [f"/studio/?from={draft.slug}", f"{bram.url}borrow/?from={draft.slug}"]

    for client in (bram.client, staff.client, Member().client):
        for address in addresses(draft):
            codes = {client.get(address).status_code, client.post(address).status_code}
            assert codes - {405} == {404} or ("/balance/" in address and 200 not in codes), address
    for address in (*borrowed, f"/games/new/{draft.slug}/"):
        assert bram.client.get(address).status_code == 404
    assert ("Harbour" in words(bram.client.get("/setups/"))) == is_published


def test_the_library_holds_the_published_version_and_not_later_changes(ada):
    ada.presses("versions/1/publish/")
    ada.edits("about", changes={"name": "Secret sequel"})
    bram, key = Author("Bram"), ada.draft.library_slug

    library = bram.client.get("/setups/")

    assert "Harbour by Ada" in words(library)
    assert "Secret sequel" not in library.text
    assert ada.draft.slug not in library.text
    assert "Harbour" not in bram.client.get("/").text
    assert bram.client.get(f"/games/new/{key}/").status_code == 200
    assert bram.starts(key).setup.name == "Harbour"
    ada.presses("withdraw/")
    assert bram.client.get(f"/setups/{key}/").status_code == 404


def test_a_setup_with_mistakes_is_not_published(ada):
    ada.edits("roles", "goon", {"name": ""})

    assert "cannot be published" in words(ada.presses("versions/2/publish/"))
    assert ada.draft.published is None


def test_an_old_version_can_be_read_and_restored(ada):
    ada.edits("roles", "goon", {"name": "Thug"})
    assert "as it stands in: Thug." in ada.sees("versions/1/")

    ada.presses("versions/1/")

    assert ada.setup.roles["goon"].name == "Goon"
    assert "Thug" in ada.get("versions/2/export/").text


def test_text_typed_over_a_newer_version_is_held_back(ada):
    ada.edits("roles", "goon", {"name": "Thug"})

    reply = ada.presses("text/", text=CAFE, seen="1")

    assert "changed in another tab" in words(reply)
    assert "Café noir" in reply.text
    assert ada.presses("text/", text=CAFE, seen="2").context["draft"].name == "Café noir"


@pytest.mark.parametrize("key", setups.builtin_ids())
def test_import_and_export_lose_nothing(ada, key):
    source = setups.builtin_source(key)

    assert ada.imports(source).get("export/").text == source


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CAFE.encode(),
        CAFE.replace("\n", "\r\n").encode(),
        CAFE.replace("\n", "\r\n").encode("utf-16"),
        CAFE.replace("é", "e\u0301").encode(),
        CAFE.replace("format = ", "format =\xa0").encode(),
    ],
    ids=["bom", "crlf", "utf-16", "decomposed", "pasted"],
)
def test_a_notepad_file_loads_like_a_clean_one(ada, saved):
    assert ada.client.get(f"{ada.uploads(saved).url}export/").text == CAFE


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('name = "Goon"', "name = Goon", "line 35, column 8: This is not valid TOML."),
        ("icon =", "icno =", "roles.goon.icno: “icno” means nothing here. Did you mean “icon”?"),
        ('kind = "kill"', 'kind = "kil"', "Did you mean “kill”?"),
        ('teams = ["mafia"]', 'teams = "mafia"', "roles.goon.teams: This must be a list"),
        ("format = 1", "", "must start with: format = 1"),
        ("format = 1", "format = 1\nswitches = 3", "switches: This must be a table."),
        ("format = 1", "format = 1\n#" + "x" * 300_000, "at most 256 KB"),
    ],
    ids=range(7),
)
def test_a_file_that_no_form_could_hold_is_refused_with_its_place(ada, old, new, told):
    assert told in words(ada.uploads(blank().replace(old, new).encode()))
    assert Draft.objects.count() == 1


def test_every_misspelt_key_of_a_file_is_named_at_once(ada):
    typos = {"icon =": "icno =", 'kind = "kill"': 'kind = "kil"', "fill =": "fil ="}
    source = blank().replace('name = "Town"', 'nmae = "Town"')
    for right, wrong in typos.items():
        source = source.replace(right, wrong)

    page = words(ada.uploads(source.encode()))

    assert sorted(re.findall("Did you mean “(.*?)”", page)) == ["fill", "icon", "kill", "name"]
    assert "missing" not in page


def test_a_file_with_a_wrong_name_comes_in_as_a_draft_to_mend(ada):
    page = ada.imports(blank().replace('teams = ["mafia"]', 'teams = ["mafya"]')).sees()

    assert "roles.goon.teams[1]: There is no team called “mafya”. Did you mean “mafia”?" in page
    assert "1 mistake" in page


def test_the_reference_is_open_to_visitors(db):
    assert "refund_if_blocked" in words(Member().client.get("/studio/format/"))
