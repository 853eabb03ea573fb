import tomllib

import pytest

from games import setups
from games.setups import Definition
from games.studio.drafting import parts, trials
from games.studio.drafting.borrowing import borrow
from games.studio.drafting.sheet import Part, Sheet
from games.studio.views.drafts import blank
from tests.studio.author import Author
from tests.table import words

WOLVES = blank().replace('["kill"]', '["maul"]').replace("abilities.kill", "abilities.maul")


def sheet(key):
    return Sheet(tomllib.loads(WOLVES if key == "wolves" else setups.builtin_source(key)))


def borrowed(ours, *loans):
    for lender, role in loans:
        ours = parts.with_ladder(borrow(ours, sheet(lender), Part("roles", role))[0])
    return Definition(ours.own)


@pytest.mark.parametrize(
    ("lender", "borrower"),
    [(key, "wolves") for key in setups.builtin_ids()] + [("mage-guild", "starcraft")],
)
def test_every_role_can_be_borrowed(lender, borrower):
    ours, theirs = sheet(borrower), sheet(lender)
    for table in ("roles", "overlays"):
        for key, role in theirs.whole.get(table, {}).items():
            after, (new, *_rest) = borrow(ours, theirs, Part(table, key))
            setup = Definition(parts.with_ladder(after).own).build()

            assert len(getattr(setup, table)[new.key].abilities) == len(role.get("abilities", ()))


def test_a_borrowed_doctor_stops_this_setups_kill():
    definition = borrowed(sheet("wolves"), ("classic", "doctor"))
    seats = {"Doc": "doctor", "Wolf": "goon", "A": "citizen", "B": "citizen"}
    maul, protect = (
        {"by": "Wolf", "do": "maul", "on": "A"},
        {"by": "Doc", "do": "protect", "on": "A"},
    )

    assert trials.run(definition, {"seats": seats, "N1": [maul]}).expect["dead"] == {"A": "1"}
    assert trials.run(definition, {"seats": seats, "N1": [maul, protect]}).expect["dead"] == {}


def test_borrowed_defences_keep_their_order_on_the_ladder():
    definition = borrowed(sheet("wolves"), ("classic", "bodyguard"), ("classic", "doctor"))

    assert definition.build().night.ladder == ("immunity", "doctored", "guarded")


def test_a_mason_brings_the_lodge():
    setup = borrowed(sheet("wolves"), ("classic", "mason")).build()

    assert setup.channels["lodge"].members.is_ == setup.knowledge["masons"].about.is_ == ("mason",)


def test_a_clash_is_renamed_and_what_was_there_is_untouched(db):
    ada = Author("Ada").starts("classic")
    before = ada.setup

    page = words(ada.borrows("roles:machine", "mage-guild"))

    after = ada.setup
    protect = after.abilities[after.roles["machine"].abilities[0]]
    assert protect.name == "Protect (Mage Guild Mafia)"
    assert protect.effects[0].traits == ("protection",)
    assert after.abilities["protect"] == before.abilities["protect"]
    assert "With it came: Protect (Mage Guild Mafia), Protection" in page
