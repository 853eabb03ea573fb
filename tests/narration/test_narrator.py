import re
from pathlib import Path

import pytest

from games import engine
from games.engine import Casting, Identity, Order, Refusal
from games.narration import Narrator
from games.narration.explanations import STEPS
from games.narration.refusals import REASONS
from tests.engine.playing import definition

SOURCE = "".join(path.read_text("utf-8") for path in Path(engine.__file__).parent.rglob("*.py"))


def narrator(setup_id):
    return Narrator(definition(setup_id).build(), {"1": "Ada", "2": "Bram", "3": "100%(x)s"})


@pytest.mark.parametrize(
    ("setup_id", "identity", "words"),
    [
        ("starcraft", Casting("zerg", "marine", ("infested",)), "Infested Marine"),
        ("starcraft", Identity(team="hybrids"), "Hybrids"),
        ("starcraft", Identity(), ""),
        ("classic", Casting("mafia", "cop", ("1-shot",)), "1-Shot Cop (Mafia)"),
        ("classic", Casting("cult", "mason"), "Mason (Cult)"),
    ],
)
def test_an_identity_says_what_is_known(setup_id, identity, words):
    assert narrator(setup_id).identity(identity) == words


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (Order("1", "1", "kill", ("2",)), "Kill on Bram"),
        (Order("1", "1", "solo-roulette"), "Solo roulette"),
        (Order("1", "1", "redirect", ("2", "1")), "Redirect on Bram, toward Ada"),
        (
            Order("1", "1", "change-status", ("2",), "lawful-good"),
            "Change status on Bram, set to Lawful good",
        ),
    ],
)
def test_an_order_is_a_short_phrase(order, words):
    assert narrator("mage-guild").order(order) == words


def test_each_setup_has_its_own_word_for_the_vote():
    assert narrator("mage-guild").option("no-elimination") == "No execution"
    assert narrator("classic").option("no-elimination") == "No elimination"


def test_a_name_stays_text():
    assert narrator("classic").refusal(Refusal("dead-target", {"seat": "3"})) == "100%(x)s is dead."


def test_every_refusal_and_step_that_the_engine_names_has_words():
    codes = set(re.findall(r'(?:refuse|Refusal)\("([\w-]+)"', SOURCE))
    steps = set(re.findall(r'explain\("([\w-]+)"', SOURCE))

    assert codes - REASONS.keys() == {"target-count"}
    assert steps - STEPS.keys() - engine.mechanics.STEPS.keys() == {"counted"}
