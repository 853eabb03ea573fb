import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.markup import parse, quote
from games.markup.colours import PALETTE
from tests.accounts.test_look import ACCENTS, SURFACES, contrast, palette

NAMES = {"1": "Bram", "2": "*St_ar*"}
INKS = ":root, .is-day.sky, .is-day .sky:not(.is-night)"


def inked(text):
    return re.findall(r'<span class="ink-(\w+)">([^<]*)', parse(text, NAMES).html)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("phase", [":root", ".is-day", ".is-night"])
def test_every_colour_can_be_read_on_every_ground_that_a_post_can_have(scheme, phase):
    on_page = palette(scheme, INKS)
    on_sky = on_page if phase == ".is-day" else palette("light", "  .sky")

    for accent, ink in product(ACCENTS, PALETTE):
        grounds = palette(scheme, ":root", phase, f".accent-{accent}")
        for ground in [*SURFACES, "accent-soft"]:
            assert contrast(on_page[f"ink-{ink}"], grounds[ground]) >= 4.5, (ink, ground)
        assert contrast(on_sky[f"ink-{ink}"], grounds["sky-top"]) >= 4.5, ink


@pytest.mark.parametrize(
    ("ink", "spellings"),
    [
        ("red", ["RED", '"red"', " red ", "#f00", "#BF0000", "FF0000", "crimson", "#ff000000"]),
        ("orange", ["darkorange", "#FFA500", "#FF8000", "rgb(243, 121, 52)"]),
        ("gold", ["yellow", "#FFD700", "olive"]),
        ("green", ["lime", "#008000", "seagreen", "hsl(120, 100%, 25%)"]),
        ("teal", ["cyan", "turquoise"]),
        ("blue", ["navy", "#0080FF", "skyblue"]),
        ("purple", ["indigo", "#800080", "violet"]),
        ("pink", ["hotpink", "deeppink", "#FFC0CB"]),
        ("grey", ["gray", "silver", "#808080"]),
    ],
)
def test_a_forums_colour_becomes_the_nearest_of_ours(ink, spellings):
    for typed in spellings:
        assert inked(f"[color={typed}]a[/color]") == [(ink, "a")], typed


@pytest.mark.parametrize(
    "typed", ["white", "#000", "ivory", "transparent", "", "#12", 'red" onclick="a', "a" * 900]
)
def test_a_colour_that_could_hide_text_or_is_none_leaves_it_plain(typed):
    assert parse(f"[color={typed}]a[/color]", NAMES).html == "<p>a</p>"


def test_colours_nest_and_cross_paragraphs():
    text = "[color=red]a[colour=blue]b[/colour][color=black]c[/color]\n\nd[/color]e[/color]"

    assert inked(text) == [("red", "a"), ("blue", "b"), ("red", "d")]


def test_links_and_code_keep_their_own_look():
    assert inked("[color=red]`a`[c](https://a.org)[/color]") == []


def test_a_colour_left_open_in_a_quoted_post_stays_out_of_the_reply():
    assert inked(quote("Bram", 3, "[color=red]theirs") + "mine") == [("red", "theirs")]


@pytest.mark.parametrize(
    "text", ["> **vote Bram**", "- a\n- **vote Bram**", "# a", "| a |\n|-|\n| **vote Bram** |"]
)
def test_colour_around_whole_lines_changes_only_their_colour(text):
    html = parse(f"[color=red]{text}[/color]", NAMES).html

    assert re.sub("</?span[^>]*>", "", html) == parse(text, NAMES).html


def test_a_colour_tag_in_code_is_shown_as_typed():
    assert "[color=red]&gt; a" in parse("```\n[color=red]> a\n```", NAMES).html


PARTS = [
    ["", "So", "So "],
    ["**", "** ", "__", "[b]", "~~**", "||**", ""],
    ["vote", "unvote", "Vote:"],
    [" "],
    ["Bram", "bra", "*St_ar*", "no one", "Nobody Known"],
    ["**", " **", "__", "[/b]", "**~~", "**||"],
    ["", ".", " then", "x"],
]


@settings(derandomize=True, deadline=None, max_examples=600)
@given(st.tuples(*map(st.sampled_from, PARTS)), st.lists(st.integers(0, 7), min_size=2, max_size=2))
def test_a_vote_counts_in_colour_exactly_as_without(parts, places):
    start, end = sorted(places)
    coloured = [*parts[:start], "[color=#f00]", *parts[start:end], "[/color]", *parts[end:]]

    plain, shown = parse("".join(parts), NAMES), parse("".join(coloured), NAMES)

    assert (shown.option, shown.trouble) == (plain.option, plain.trouble)
