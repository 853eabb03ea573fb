"""Eight times the input may cost about eight times the CPU time. A square would cost 64."""

import gc
import time
from random import Random

import pytest

from games import setups
from games.markup import limits
from tests.fuzz.parsers import POST, TOML, VOTE, read_post, read_setup, read_vote

pytestmark = pytest.mark.soak

FACTOR = 8
TOO_STEEP = 24
NOTICEABLE_SECONDS = 0.03


def cost(read, text):
    gc.disable()  # A collection costs what the whole process holds.
    try:
        start = time.process_time()
        read(text)
        return time.process_time() - start
    finally:
        gc.enable()


def is_steep(read, grow, size):
    """Only if it is so three times running, since a busy machine disturbs even CPU time."""
    large, small = grow(size), grow(size // FACTOR)
    return all(
        (spent := cost(read, large)) > NOTICEABLE_SECONDS and spent > TOO_STEEP * cost(read, small)
        for _ in range(3)
    )


def pumped(before, first, middle, second, after):
    def grow(size):
        times = size // len(first + second)
        return before + first * times + middle + second * times + after

    return grow


def shapes(pieces, count):
    """Each piece repeated, then random runs of pieces: alone, or opening and closing."""
    dice = Random(1)

    def some(least, most):
        return "".join(dice.choices(pieces, k=dice.randint(least, most)))

    yield from (("a", piece, "", "", "a") for piece in pieces)
    yield "a", "\u0301\u0316", "", "", ""  # Normalising puts these marks in order.
    yield "", "a.", "a = 1", "", ""
    for _ in range(count):
        yield some(0, 2), some(1, 3), some(0, 1), some(0, 1) * dice.randint(0, 1), some(0, 2)


@pytest.mark.parametrize(
    ("read", "pieces", "count"),
    [(read_post, POST, 400), (read_vote, VOTE, 200), (read_setup, TOML, 1000)],
)
def test_no_repetition_is_worse_than_linear(read, pieces, count, monkeypatch):
    """A tag reads 1,000 characters ahead, which flatters a short text. So a long one confirms."""
    monkeypatch.setattr(limits, "MAX_LENGTH", 100_000)
    steep = [
        shape
        for shape in shapes(pieces, count)
        if all(is_steep(read, pumped(*shape), size) for size in (16_000, 96_000))
    ]

    assert not steep, ascii(steep)


@pytest.mark.parametrize(
    "part",
    [
        '[roles.r#]\nname = "R#"\n',
        '[roles.r#]\nname = "R#"\nabilities = ["missing#"]\n[abilities.a#]\nname = "A#"\n'
        'effects = [{kind = "block"}]\n',
        '[teams.t#]\nname = "T#"\n[roles.r#]\nname = "R#"\n',
        '[channels.c#]\nname = "C#"\nmembers.is = ["town"]\n',
        '[[rules]]\ntitle = "T#"\ntext = "T"\n',
        "[unknown#]\n",
    ],
)
def test_a_setup_of_many_parts_is_not_worse_than_linear(part):
    def grow(count):
        parts = (part.replace("#", str(number)) for number in range(count))
        return setups.builtin_source("classic") + "\n" + "".join(parts)

    assert not is_steep(read_setup, grow, 200_000 // (len(part) + 15))


def test_a_square_is_noticed():
    def square(text):
        for place in range(len(text)):
            text.count("a", place)

    assert is_steep(square, pumped("", "a", "", "", ""), 32_000)
