"""Any input is read or refused in words. Nothing else may be raised."""

import tomllib
from contextlib import suppress
from copy import deepcopy
from datetime import date
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import setups
from games.engine import ABSTAIN, NO_ELIMINATION
from mafia_site.names import MOST_MARKS, fold
from tests.fuzz.parsers import NAMES, POST, TOML, VOTE, read_post, read_setup, read_vote

SIZES = pytest.mark.parametrize("scale", [1, pytest.param(100, marks=pytest.mark.soak)])
VALUES = [0, -1, 1, 61, 10**30, 0.5, float("nan"), True, date(2020, 1, 1), "", "1/0", "%s{0}"]
VALUES += [[], [[]], [{}], {}, {"kind": "kill"}, "town", "mafia", "kill", ["town"], ["a", "a"]]


def texts(pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(), min_size=3, max_size=40).map("".join)


def places(value):
    """Each table or list, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@SIZES
@pytest.mark.parametrize(("read", "pieces"), [(read_post, POST), (read_vote, VOTE)])
def test_any_post_is_safe_to_show_and_votes_for_a_real_option(read, pieces, scale):
    @settings(max_examples=60 * scale)
    @given(texts(pieces))
    def check(text):
        if post := read(text):
            assert post.option in {None, ABSTAIN, NO_ELIMINATION, *NAMES}
            assert b"\0" not in (post.source + post.html + post.plain).encode()
            assert "<!--" not in post.html

    check()


@SIZES
def test_any_file_is_a_setup_or_is_refused(scale):
    @settings(max_examples=40 * scale)
    @given(texts(TOML).map("format = 1\n{}".format) | st.binary())
    def check(source):
        read_setup(source)

    check()


@SIZES
def test_a_setup_with_values_changed_moved_or_dropped_is_read_or_refused(scale):
    @settings(max_examples=15 * scale)
    @given(st.sampled_from(setups.builtin_ids()), st.integers(0, 2**32).map(Random))
    def check(name, dice):
        document = tomllib.loads(setups.builtin_source(name))
        for _ in range(dice.randint(1, 2)):
            (holder, key), (other, its_key) = dice.sample(list(places(document)), 2)
            if dice.random() < 0.2:
                del holder[key]
            else:
                holder[key] = deepcopy(dice.choice([other[its_key], dice.choice(VALUES)]))
        with suppress(setups.SetupError):
            setups.Definition(document).castings()

    check()


@pytest.mark.parametrize("part", ["a.", "'a' . ", '"a\\"".'])
def test_a_key_of_endless_parts_is_refused_before_it_is_read(part):
    with pytest.raises(setups.SetupError, match="nested too deeply"):
        setups.load("format = 1\n" + part * 500 + "a = 1")


def test_marks_piled_on_one_letter_are_not_all_sorted():
    assert len(fold("x" + "\u0301\u200b\u0316" * 500)) == 1 + MOST_MARKS
