"""Building a setup with forms."""

import json
import tomllib
from dataclasses import fields
from fractions import Fraction

import pytest
from django.http import QueryDict

from games import setups
from games.engine.mechanics import EFFECTS, TRAITS
from games.setups.outline import walk
from games.setups.writing import write
from games.studio.drafting import parts
from games.studio.drafting.names import Names
from games.studio.drafting.sheet import Part, Sheet
from games.studio.forms.posted import Reader
from games.studio.selectors.listings import SECTIONS, differences
from tests.studio.author import Author, Form
from tests.table import words

pytestmark = pytest.mark.slow


@pytest.fixture
def ada(db):
    return Author("Ada")


def every_part(document):
    whole = Sheet(document).whole
    for section in SECTIONS:
        is_named = Part(section).shape.form == "table"
        yield from (Part(section, key) for key in (whole.get(section, ()) if is_named else [None]))


def meaning(source):
    definition, own = setups.load(source), tomllib.loads(source).get("switches", ())
    built = [definition.build(on) for on in ([], *([key] for key in own))]
    values = [[getattr(each, field.name) for field in fields(each)] for each in built]
    return values, definition.casts, definition.switches, definition.rules, definition._limits


def emptied(shape, value):
    """Only how long its lists of tables are, and of what kinds: what the Add buttons make."""
    if shape.form in ("record", "mechanic"):
        members = shape.members(value)
        kind = {k: v for k, v in value.items() if k not in members}
        inner = {k: emptied(members[k], v) for k, v in value.items() if k in members}
        return kind | {key: each for key, each in inner.items() if each is not None}
    if shape.form == "list" and (shape.item.form in ("record", "mechanic", "seat", "list")):
        return [
            emptied(shape.item, each) or ([] if shape.item.of or shape.item.form == "seat" else {})
            for each in value
        ]
    if shape.form == "list" and shape.key in ("ladder", "waves", "weights"):
        return [""] * len(value)
    # Tick boxes cannot say in what order a file has its facts.
    return value if shape.form == "free" or shape.key == "facts" else None


def unlike_parts(document):
    """Those that use a key which no part before them has."""
    sheet, seen = Sheet(document), set()
    for part in every_part(document):
        keys = {(each.owner, each.key) for _, each, _ in walk(part.shape, sheet.get(part))}
        if not keys <= seen:
            seen |= keys
            yield part


@pytest.mark.parametrize(
    ("key", "chosen"),
    [
        *((key, unlike_parts) for key in setups.shipped_ids()),
        *(pytest.param(key, every_part, marks=pytest.mark.soak) for key in setups.shipped_ids()),
    ],
)
def test_the_forms_of_a_built_in_setup_say_all_that_its_file_does(ada, key, chosen):
    source = setups.builtin_source(key)
    ada.imports(source)
    retyped = sheet = Sheet(ada.document)

    for part in chosen(sheet.own):
        form = ada.opens(*part)
        assert sum(map(len, form.values.values())) < 700
        assert ada.saves(form, follow=False).status_code == 302
        # Read over nothing, the same fields must still give the whole part.
        post = QueryDict(mutable=True)
        for name, values in form.values.items():
            post.setlist(name, values)
        nothing = emptied(part.shape, json.loads(post["before"]))
        retyped = retyped.put(
            part, Reader(post, Names(sheet.whole)).entire(part.shape, nothing, "f")
        )

    assert (ada.draft.source, ada.draft.number) == (source, 1)
    assert meaning(write(retyped.own)) == meaning(source)


def test_a_role_is_built_without_leaving_its_form(ada):
    role = ada.starts().adds("roles", "Herbalist")
    made = {"abilities.new-abilities": "Tend", "abilities.adding": "grant"}
    ability = Form(ada.saves(role, made, "make"))
    made = {"effects.0.traits.new-traits": "Herbs", "effects.0.traits.adding": "evade"}
    trait = Form(ada.saves(ability, {**made, "uses": " ２ "}, "make"))

    page = words(ada.saves(trait, {"against.is": "kills", "chance": "50 %"}))

    setup = ada.setup
    assert (setup.abilities["tend"].uses, setup.traits["herbs"].chance) == (2, Fraction(1, 2))
    assert setup.night.ladder == ("immunity", "herbs")
    assert "Town Herbalist" in page


def test_a_reaction_makes_its_ability_without_leaving_its_form(ada):
    role = ada.starts().adds("roles", "Bomb")
    made = {"traits.new-traits": "Fuse", "traits.adding": "trigger"}
    trait = Form(ada.saves(role, made, "make"))

    ada.saves(trait, {"when": "died", "use.new-abilities": "Blast", "use.adding": "slay"}, "make")

    assert ada.setup.traits["fuse"].use == "blast"
    assert [each.kind for each in ada.setup.abilities["blast"].effects] == ["slay"]


def test_the_card_follows_the_form_before_it_is_saved(ada):
    form = ada.starts().opens("roles", "citizen")

    card = words(ada.saves(form, {"name": "<b>Cutthroat", "abilities": "kill"}, "preview"))

    assert "<b>Cutthroat" in card
    assert "Kill By night" in card
    assert ada.draft.number == 1


def test_a_form_with_mistakes_is_saved_and_shows_each_beside_its_field(ada):
    typed = {"name": "", "uses": "twice", "effects.0.chance": "often"}

    reply = ada.starts().edits("abilities", "kill", typed)

    assert [Form(reply).values[f"f.{name}"] for name in typed] == [[""], ["twice"], ["often"]]
    for name, text in zip(typed, ("Fill this in", "whole number", "like 1/2"), strict=True):
        assert text in reply.text.split(f'id="about-f.{name}"')[1].split("</div>")[0]
    overview = ada.sees()
    assert "3 mistakes" in overview
    assert "Kill › What it does › Chance : A chance is" in overview


def test_parts_that_do_not_fit_are_all_named_in_a_hosts_words(ada):
    ada.starts().adds("abilities", "Peek", "learn")
    ada.saves(Form(ada.edits("abilities", "kill", do="remove:f.targets.0")))

    page = ada.sees()

    assert (
        "Kill › What it does : Add a target, or make this happen to the player who uses it." in page
    )
    assert "Peek › What it does : This needs a reading or some facts to learn." in page


def test_every_page_opens_while_each_kind_of_part_is_new_and_empty(ada):
    sheet = Sheet(ada.starts().document)
    for section, kinds in (("abilities", EFFECTS), ("traits", TRAITS)):
        for kind in kinds:
            sheet, _ = parts.add(sheet, section, "New", kind)
    ada.imports(write(sheet.own))
    for section in SECTIONS:
        if Part(section).shape.form == "table":
            assert ada.saves(ada.adds(section, "???"), follow=False).status_code == 302
    for path in (
        "",
        "teams/",
        "roles/",
        "abilities/",
        "rules/",
        "casts/",
        "try/",
        "share/",
        "text/",
    ):
        assert ada.get(path).status_code == 200


@pytest.mark.parametrize("key", setups.builtin_ids())
def test_the_tabs_list_every_part_by_name(ada, key):
    ada.starts(key)
    pages = " ".join(
        ada.sees(f"{tab}/") for tab in ("teams", "roles", "abilities", "rules", "casts")
    )

    sheet = Sheet(ada.document)
    for part in every_part(sheet.own):
        if part.key and "name" in (value := sheet.get(part)):
            assert value["name"] in pages


def test_renaming_keeps_references_straight(ada):
    ada.starts().edits("abilities", "kill", {"name": "Maul"})

    assert "Maul" in ada.sees("edit/teams/", key="mafia")
    assert ada.setup.abilities[ada.setup.teams["mafia"].abilities[0]].name == "Maul"


def test_an_edit_keeps_the_comments_of_the_file(ada):
    ada.starts("starcraft").edits("traits", "cloak", {"chance": "1/3", "against.not": "suicide"})
    ada.adds("roles", "Pilot")

    assert "[traits.cloak]  # S10, S12" in ada.draft.source
    assert ada.setup.traits["cloak"].against.not_ == ("suicide",)


def test_deleting_says_what_uses_the_thing(ada):
    ada.starts("starcraft")

    page = words(ada.presses("edit/roles/delete/?key=cerebrate"))

    assert "Cerebrate is still in use" in page
    assert all(user in page for user in ("Standard", "Table rules", "exactly one Cerebrate"))
    assert "cerebrate" in ada.setup.roles


def test_a_trait_that_a_switch_names_is_not_deleted(ada):
    page = words(ada.starts("starcraft").presses("edit/traits/delete/?key=nanites"))

    assert "Suicide, with “Suicide passes nanites” on" in page
    assert "nanites" in ada.setup.traits


def test_a_deleted_trait_leaves_its_roles_and_the_ladder(ada):
    ada.starts("starcraft").presses("edit/traits/delete/?key=cloak")

    assert ada.setup.roles["ghost"].traits == ()
    assert ada.setup.night.ladder == ("immunity", "nanites", "undying")


def test_lists_and_casts_can_be_put_in_order(ada):
    ada.saves(Form(ada.starts("starcraft").edits("night", do="up:f.ladder.2")))
    ada.saves(ada.adds("casts", "Quick"), do="first")

    assert "Save and put first The first cast is the one" in ada.sees("edit/casts/", key="standard")
    assert ada.setup.night.ladder == ("immunity", "nanites", "cloak", "undying")
    assert list(setups.load(ada.draft.source).casts) == ["quick", "standard"]


def test_a_cast_gets_secret_variants(ada):
    form = ada.starts().opens("casts", "standard")
    for button in ("f.one_of", "f.one_of", "f.one_of.1"):
        form = Form(ada.saves(form, do=f"add:{button}"))

    ada.saves(form, {"one_of.1.0.role": "goon", "players": ["9", "10"], "default_players": ""})

    cast = setups.load(ada.draft.source).casts["standard"].cast(9)
    assert [[each.role for each in variant] for variant in cast.variants] == [["citizen"], ["goon"]]


def test_a_change_made_with_a_switch_on_belongs_to_the_switch(ada):
    ada.starts().adds("switches", "To the last")

    ada.edits("teams", "mafia", {"wins.rest": "0"}, switch="to-the-last")

    definition = setups.load(ada.draft.source)
    assert definition.build().teams["mafia"].wins.rest == "parity"
    assert definition.build(["to-the-last"]).teams["mafia"].wins.rest == 0
    assert "What it changes Mafia" in ada.sees("edit/switches/", key="to-the-last")


@pytest.mark.parametrize("key", setups.builtin_ids())
def test_the_forms_can_say_each_built_in_switch(key):
    document = tomllib.loads(setups.builtin_source(key))
    for switch in document["switches"]:
        wanted = Sheet(document, switch)
        sheet = Sheet(document).put(
            Part("switches", switch), {**document["switches"][switch], "set": {}}
        )
        sheet = Sheet(sheet.own, switch)
        for part in differences(Sheet(document), wanted):
            sheet = sheet.put(part, wanted.get(part))

        assert sheet.own["switches"][switch] == document["switches"][switch]


def test_a_switch_that_would_empty_a_field_is_refused_and_keeps_what_was_typed(ada):
    ada.starts("mage-guild")

    reply = ada.edits("abilities", "resurrect", {"uses": "", "name": "Raise"}, switch="plurality")

    assert "cannot empty “Uses in a game”" in words(reply)
    assert Form(reply).values["f.name"] == ["Raise"]
    assert ada.draft.number == 1


def test_a_second_tab_is_stopped_before_it_overwrites_the_first(ada):
    one, other = ada.starts().opens("roles", "goon"), ada.opens("roles", "goon")
    ada.saves(one, {"name": "Thug"})

    stopped = ada.saves(other, {"name": "Heavy"})

    assert "changed in another tab" in words(stopped)
    assert ada.setup.roles["goon"].name == "Thug"
    ada.saves(Form(stopped))
    assert ada.setup.roles["goon"].name == "Heavy"


def test_two_tabs_on_different_parts_both_count(ada):
    one, other = ada.starts().opens("roles", "goon"), ada.opens("about")
    ada.saves(one, {"name": "Thug"})
    ada.saves(other, {"name": "Docks\0", "accent": "teal"})

    assert (ada.setup.roles["goon"].name, ada.setup.name, ada.draft.accent) == (
        "Thug",
        "Docks",
        "teal",
    )


@pytest.mark.parametrize(
    "before", ["", "[]", "null", '{"name": []}', '{"name": "\\ud800"}', "[" * 5000]
)
def test_a_mangled_form_changes_nothing(ada, before):
    form = ada.starts().opens("roles", "goon")
    form.values["before"] = before

    assert ada.saves(form).status_code == 400
    assert ada.draft.number == 1


@pytest.mark.parametrize(("picked", "written"), [("no", False), ("yes", True), ("", None)])
def test_a_trait_is_shown_always_never_or_only_from_birth(picked, written):
    sheet, part = Sheet(tomllib.loads(setups.builtin_source("classic"))), Part("traits", "no-vote")
    before = sheet.whole["traits"]["no-vote"] | {"shown": not written}
    reader = Reader(QueryDict(f"part.shown={picked}"), Names(sheet.whole))

    assert reader.read(part.shape, before, "part").get("shown") is written


@pytest.mark.parametrize("kind", ["revive", "redirect", "set-ballot", "convert", "backfire"])
def test_a_new_ability_starts_with_targets_that_suit_its_effect(ada, kind):
    form = ada.starts().adds("abilities", "New", kind)

    page = ada.saves(form, {"effects.0.orders": "by-first"} if kind == "redirect" else {})

    assert page.context["checks"].mistakes == []
    assert page.context["doubts"] == ["Nobody has this, and nothing gives it."]


@pytest.mark.parametrize(
    "button", ["redraw", "add:f.effects", "remove:f.targets.0", "down:f.effects.0"]
)
def test_nothing_is_stored_before_save(ada, button):
    form = ada.starts().opens("abilities", "kill")

    page = ada.saves(form, {"name": "Maul", "uses": "twice"}, button)

    assert ada.draft.number == 1
    assert "data-unsaved" in page.text
    assert "whole number" in page.text.split('id="about-f.uses"')[1].split("</div>")[0]
    ada.saves(Form(page))
    assert (ada.draft.number, ada.document["abilities"]["kill"]["name"]) == (2, "Maul")


def test_a_trait_is_as_it_was_after_a_look_at_every_other_kind(ada):
    form = ada.starts("starcraft").opens("traits", "cloak")
    before = ada.document["traits"]["cloak"]
    form = ada.redraws(form, {"chance": "1/3", "kind": "block"})
    for kind in sorted(TRAITS.keys() - {"evade"}):
        form = ada.redraws(form, {"kind": kind})

    ada.saves(ada.redraws(form, {"kind": "evade", "name": "Dodge"}))

    assert ada.document["traits"]["cloak"] == before | {"chance": "1/3", "name": "Dodge"}
    assert ada.draft.number == 2


def test_what_is_not_yet_saved_moves_with_its_effect(ada):
    form = ada.starts().opens("abilities", "kill")
    form = ada.redraws(form, {"effects.adding": "learn"}, "add:f.effects")
    form = ada.redraws(form, {"effects.1.facts": "role", "effects.1.kind": "grant"})

    form = ada.redraws(form, {"effects.1.traits.new-traits": "Ward"}, "remove:f.effects.0")

    assert form.values["f.effects.0.traits.new-traits"] == ["Ward"]
    ada.saves(ada.redraws(form, {"effects.0.kind": "learn"}))
    assert ada.document["abilities"]["kill"]["effects"] == [{"kind": "learn", "facts": ["role"]}]
    assert "traits" not in ada.document


@pytest.mark.parametrize(
    ("chosen", "kinds", "after"),
    [
        ({}, ["revive"], {"targets": [{"dead": True}]}),
        ({}, ["revive", "redirect", "set-ballot", "convert"], {}),
        ({"targets.0.count": "3"}, ["revive"], {"targets": [{"count": 3}]}),
        ({"targets.0.dead": "yes"}, ["revive", "learn", "kill"], {"targets": [{"dead": True}]}),
        ({"phase": "day"}, ["set-ballot", "kill"], {"phase": "day"}),
    ],
)
def test_targets_follow_the_kind_of_effect_unless_they_were_chosen(ada, chosen, kinds, after):
    form = ada.redraws(ada.starts().opens("abilities", "kill"), chosen)
    for kind in kinds:
        form = ada.redraws(form, {"effects.0.kind": kind})

    ada.saves(form)

    effects = [{"kind": kinds[-1]}]
    assert ada.document["abilities"]["kill"] == {"name": "Kill", "effects": effects, **after}


def test_a_redrawn_form_is_still_stopped_by_another_tabs_change(ada):
    one, other = ada.starts().opens("abilities", "kill"), ada.opens("abilities", "kill")
    ada.saves(one, {"name": "Maul"})

    stopped = ada.saves(ada.redraws(other, do="add:f.effects"))

    assert "changed in another tab" in words(stopped)
    assert ada.draft.number == 2
