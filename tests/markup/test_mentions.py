import re

import pytest

from games.markup import parse

CAST = ["Bob", "Bob Two", "José", "Kit1", "Kit10", "_Ann_", "Bob*", "<b>", "[v]x", "Straße"]
NAMES = {name: name for name in CAST}


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("@bob, and @BOB's friend", ["Bob"]),
        ("@Bob  two is lying", ["Bob Two"]),
        ('(@"Bob Two")', ["Bob Two"]),
        ("@Jose\u0301 ＠Ｋｉｔ１ @STRASSE", ["José", "Kit1", "Straße"]),
        ("@Kit10", ["Kit10"]),
        ("@_Ann_ and @Bob* and @Bob*", ["_Ann_", "Bob*"]),
        ("@<b> @[v]x", ["<b>", "[v]x"]),
        ("**ask @Bob**", ["Bob"]),
        ("**ask @Bob***", ["Bob*"]),
        ("||@Bob|| ~~@Kit1~~", ["Bob", "Kit1"]),
        ("@Bob\nTwo", ["Bob"]),
        ("@Bobby @Jose @Kit @ Bob Bob me@Bob https://example.org/@Bob", []),
        ("> @Bob\n\n[quote]@Kit1[/quote] `@José` [code]@_Ann_[/code]\n\n```\n@Bob\n```", []),
    ],
)
def test_who_is_mentioned_is_who_is_marked(text, seats):
    parsed = parse(text, NAMES)

    assert list(parsed.mentions) == seats
    assert ('<span class="mention">' in parsed.html) == bool(seats)


def test_a_mention_is_shown_as_typed_and_as_text():
    html = parse("Hi @BOB two, @<b>!", NAMES).html

    assert re.findall('<span class="mention">(.*?)</span>', html) == ["@BOB two", "@&lt;b&gt;"]


@pytest.mark.parametrize("name", CAST)
def test_a_vote_for_a_mention_still_counts(name):
    parsed = parse(f"**vote @{name}**", NAMES)

    assert (parsed.option, parsed.mentions) == (name, (name,))
