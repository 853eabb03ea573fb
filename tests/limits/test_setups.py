"""However large a setup is, its pages are small. benchmarks/large_setups.py times them."""

import re
import tomllib
from pathlib import Path

import pytest

from games import serialising, setups
from games.models import FrozenSetup, Game
from games.narration import rulebook
from games.scenarios import files
from games.setups import limits
from games.studio.drafting import trials
from games.studio.models import Draft, Version
from tests.hosting.test_hosting import FORM
from tests.limits import large_setups, setup_pages
from tests.limits.test_members import TINY
from tests.studio.author import Author, Form
from tests.table import Member, Table, start_game, words

MOST_BYTES = 2_000_000


def marked(mark, *seeds):
    return [pytest.param(seed, marks=getattr(pytest.mark, mark)) for seed in seeds]


def tiny(**more):
    """A small setup, with these tables added to."""
    document = tomllib.loads(TINY)
    for key, value in more.items():
        document[key] = {**document[key], **value} if key in document else value
    return large_setups.as_toml(document)


def many(count, part):
    return {f"k{n}": {"name": f"Part {n}", **part} for n in range(count)}


LONG = {"name": "Ramble", "manual": True, "description": "On and on. " * 10_000}
# Both loaded before setups had limits.
SHARED_TEXT = tiny(roles=many(1000, {"abilities": ["ramble"]}), abilities={"ramble": LONG})
MANY_TEAMS = tiny(teams=many(2000, {}), roles=many(2000, {}))


@pytest.mark.parametrize(
    "seed",
    [
        *marked("slow", 0, "shared text", "every seat", "announcements"),
        *marked("soak", "every part", "switches", "nested words", "many abilities"),
        *marked("soak", "acquaintances", "commanders", *range(1, 20)),
    ],
)
def test_a_setup_at_the_limits_gives_small_pages(clock, real_memory, seed):
    pages = setup_pages.requests(large_setups.drawn(seed), clock)

    replies = {page: ask() for page, ask in pages}

    assert {page: r.status_code for page, r in replies.items() if r.status_code >= 400} == {}
    assert {
        page: len(r.content) for page, r in replies.items() if len(r.content) > MOST_BYTES
    } == {}


def test_a_catalogue_of_250_roles_and_modifiers_has_room_and_is_told_whole():
    definition = setups.load(large_setups.catalogue())
    setup = definition.build()

    book = rulebook.write(definition, (), ())

    assert len(setup.roles) + len(setup.overlays) > 250
    assert all(
        len(getattr(setup, t)) < limits.PARTS[t] * 0.6 for t in ("roles", "overlays", "traits")
    )
    assert "There is more" not in str(book)


def test_the_docs_give_every_limit_on_a_setup():
    page = Path(__file__).parents[2].joinpath("docs/limits.md").read_text()

    for key, most in [*limits.PARTS.items(), *limits.ITEMS.items(), *limits.CHARACTERS.items()]:
        assert re.search(rf"\b{most:,} [^;|\d]*`{key}`", page), key
    for name, most in vars(limits).items():
        assert not isinstance(most, int) or name == "MOST_TOLD" or f" {most:,} " in page, name


BLOCKS = {"effects": [{"kind": "kill"}]}
RULE = {"who": {"is": ["town"]}, "shows": ["role"]}
ADDS = {"more": {"name": "More", "set": {"teams": many(59, {})}}}


@pytest.mark.parametrize(
    ("source", "refusal"),
    [
        (SHARED_TEXT, "roles: The limit is 400 of these, and this has 1,001."),
        (SHARED_TEXT, "abilities.ramble.description: The limit is 2,000 characters"),
        (tiny(knowledge={f"k{n}": RULE for n in range(500)}), "knowledge: The limit is 60"),
        (tiny(switches=ADDS), "teams: The limit is 60 of these, and this has 61."),
        (tiny(roles=many(1, {"hints": ["A hint."] * 21})), "roles.k0.hints: The limit is 20"),
        (tiny(rules=[{"title": "A", "text": "a" * 5000}] * 11), "50,000 characters in one part"),
        (
            tiny(roles=many(400 - 1, {"hints": ["a"] * 12}), switches=many(23, {"set": {}})),
            "130,000 values, counting each again for every switch",
        ),
    ],
    ids=["parts", "text", "knowledge", "by a switch", "list", "one part", "switches"],
)
def test_too_large_a_setup_is_refused_with_its_limit_and_kept(clock, source, refusal):
    page = Member("Ada").client.post("/studio/import/", {"text": source})

    assert refusal in words(page)
    assert "Tiny" in page.text
    assert not Draft.objects.exists()


def test_a_seat_cannot_pile_up_abilities():
    abilities = many(18, BLOCKS)
    first, second = list(abilities)[:9], list(abilities)[9:]
    source = tiny(
        abilities=abilities,
        roles={"citizen": {"name": "Citizen", "abilities": first}},
        teams={"mafia": {"name": "Mafia", "abilities": second}},
    )

    with pytest.raises(setups.SetupError, match="The limit is 16 abilities on one seat"):
        setups.load(source)


def test_a_long_text_that_roles_share_is_given_once():
    ramble = LONG | {"description": "On and on. " * 150}
    source = tiny(roles=many(3, {"abilities": ["ramble"]}), abilities={"ramble": ramble})

    book = str(rulebook.write(setups.load(source), (), ()))

    assert (book.count("On and on"), book.count("The same as for Part 0, above.")) == (150, 2)


def stored(source):
    """A draft that was published before setups had limits."""
    author = Author("Ada").imports(TINY)
    Draft.objects.update(source=source, published=Version.objects.get())
    Version.objects.update(source=source)
    return author


@pytest.mark.parametrize(
    "source", [SHARED_TEXT, *marked("slow", MANY_TEAMS)], ids=["text", "teams"]
)
def test_a_setup_from_before_the_limits_can_be_read_exported_and_mended_but_not_hosted(
    clock, source
):
    ada = stored(source)
    key = ada.draft.library_slug

    rules = Member().client.get(f"/setups/{key}/")
    assert len(rules.content) < MOST_BYTES
    assert "No new game can be made" in words(rules)
    assert "How to vote" in words(rules)
    assert ada.client.get(f"/games/new/{key}/").status_code == 404
    assert "too large to publish" in words(ada.presses("versions/1/publish/"))
    assert ada.get("export/").text == source
    assert "The limit is 400" in words(ada.get())
    assert "Deleted Part 7" in words(ada.presses("edit/roles/delete/?key=k7"))


def test_a_game_from_before_the_limits_plays_on(clock):
    table = start_game(
        clock,
        {
            name: [team, "citizen"]
            for name, team in zip("ABC", ["mafia", "town", "town"], strict=True)
        },
        source=TINY,
    )
    Game.objects.update(frozen_setup=FrozenSetup.objects.create(pk="large", source=SHARED_TEXT))

    table.close()

    assert "Day 1" in table.a.sees()
    assert len(table.a.get("rules/").content) < MOST_BYTES


def test_the_command_line_takes_a_setup_of_any_size(tmp_path):
    (tmp_path / "large.toml").write_text(SHARED_TEXT)
    (tmp_path / "case.toml").write_text(
        'setup = "large.toml"\n[[scenario]]\nseats = { A = "k1", B = ["mafia", "k2"] }\nN1 = []\n'
    )

    assert len(files.read_file(tmp_path / "case.toml")[0].setup.roles) == 1001


def test_a_large_setup_s_seat_is_edited_by_role_team_and_modifier(clock):
    bound = {"spy": {"name": "Spy", "teams": ["mafia"]}}
    source = tiny(roles=many(300, {}) | bound, overlays=many(1, {}))
    ada = Author("Ada").imports(source)
    seats = {"seat_1": "spy", "seat_1_team": "town", "seat_2": "k7"}
    seats |= {"seat_2_team": "town", "seat_2_with_1": "k0", "seat_3": "town/k8"}

    made = ada.client.post(
        f"/games/new/{ada.draft.slug}/", FORM | {"cast_plan": "usual", "size": 3} | seats
    )

    cast = serialising.load_cast(Table(made.url, clock).game.edited_cast)
    assert [(each.team, each.role, each.overlays) for each in cast.seats] == [
        ("mafia", "spy", ()),
        ("town", "k7", ("k0",)),
        ("town", "k8", ()),
    ]


def test_an_order_that_a_long_sheet_has_no_room_for_is_a_link_to_its_form(night_one, monkeypatch):
    monkeypatch.setattr("games.selectors.play.order_sheet.ROOM", 0)
    cere = night_one.cere
    links = re.findall(r'<p class="ability"><a href="([^"#]+)', cere.get().text)

    opened = cere.client.get(links[-1].replace("&amp;", "&"))

    assert "Give the order" not in cere.sees()
    assert words(opened).count("Give the order") == 1


def test_a_test_too_slow_to_play_unasked_waits_to_be_asked(clock, monkeypatch):
    monkeypatch.setattr(trials, "UNASKED_SECONDS", 0)
    roles = {"citizen": {"name": "Citizen", "abilities": ["k0"]}}
    seats = {"A": "citizen", "B": "citizen", "C": ["mafia", "citizen"]}
    test = {"title": "A shot", "seats": seats, "N1": [{"by": "A", "do": "k0", "on": ["B"]}]}
    ada = Author("Ada").imports(tiny(roles=roles, abilities=many(1, BLOCKS), tests=[test]))
    listed = ada.get("try/")
    opened = ada.get("try/", test=re.search(r"\?test=(\w+)", listed.text)[1])

    assert "A shot Not played" in words(listed)
    assert "B is dead" not in words(opened)
    assert "B is dead" in words(ada.saves(Form(opened, "trial"), do="play"))
    monkeypatch.setattr(trials, "MOST_SECONDS", 0)
    assert "at most 0 seconds" in words(ada.saves(Form(opened, "trial"), do="play"))


@pytest.mark.parametrize(("switches", "roles"), [(16, 0), (8, 100)])
def test_a_copy_of_classic_has_room_to_grow(switches, roles):
    source = setups.builtin_source("classic")
    for n in range(switches):
        source += f'\n[switches.s{n}]\nname = "S{n}"\nset.table.day_hours = {n + 1}'
    for n in range(roles):
        source += f'\n[roles.r{n}]\nname = "R{n}"\nabilities = ["a{n}"]'
        source += f'\n[abilities.a{n}]\nname = "A{n}"\neffects = [{{ kind = "kill" }}]'

    assert f"s{switches - 1}" in setups.load(source).switches
