import random
import re
from datetime import UTC, datetime

import pytest

from mafia_site.webhooks import markdown
from mafia_site.webhooks.notes import Note

SITE, PATH = "https://mafia.example.org", "/games/abc/"
SYNTAX = [
    *["**", "*", "__", "_", "~~", "||", "`", "```", "\\", "\\\\", "> ", ">>> ", "# ", "### "],
    *["-# ", "- ", "+ ", "1. ", "[a](https://example.org)", "https://example.org", "<", ">"],
    *["example.org/x", "<t:1:R>", "<@1>", "<@&1>", "<#1>", "</go:1>", "<:a:1>", ":smile:", ":)"],
    *["@everyone", "@here", "\n", "\r\n", "\u2028", " ", "\t", "\u202e", "\0", "Zoë", "🐺", "."],
]
# What could begin any of Discord's syntax, once escaped characters are taken out.
LIVE = re.compile(r"[\\*_~`|<>#\[\]@]|^\s*([-+]|\d+\.)|:\S|\w\.\w", re.MULTILINE)


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("Ada is dead. She was: the Medic.", "Ada is dead. She was: the Medic."),
        ("\\*Ada\\*", r"\\\*Ada\\\*"),
        ("Ada\n# wins", r"Ada \# wins"),
        ("-# small", r"\-\# small"),
        ("1. first", r"1\. first"),
        ("https://example.org", r"https\:\/\/example\.org"),
        (":smile:", r"\:smile:"),
        ("@everyone", "\\@\u200beveryone"),
    ],
)
def test_text_is_escaped_where_discord_would_read_it(text, escaped):
    assert markdown.escape(text) == escaped


def test_no_text_can_format_ping_overflow_or_push_out_the_link():
    dice, was_cut = random.Random(18), set()

    def text(most):
        return "".join(dice.choices(SYNTAX, k=dice.randint(0, most)))

    for _ in range(200):
        ends = ("Day " + text(dice.choice([2, 200])), datetime(2030, 1, 1, tzinfo=UTC))
        lines = [text(120) for _ in range(dice.randint(0, 8))]
        content = markdown.content(
            Note("A " + text(dice.choice([9, 200])), lines, PATH, ends), SITE
        )

        ours = r"\*\*([^\n]*)\*\*\n(.*) <t:1893456000:f> \(<t:1893456000:R>\)\.\n"
        title, rest = re.fullmatch(ours + re.escape(SITE + PATH), content, re.DOTALL).groups()
        assert len(content) <= 2000
        assert not LIVE.search(re.sub(r"\\[!-/:-@\[-`{-~]", "¤", f"{title}\n{rest}")), content
        assert not re.search(r"@[\w&!]|[\0\u202e\u2028\r]", content)
        was_cut.add(len(content) >= 1999)

    assert was_cut == {True, False}


def test_escaping_loses_no_word_or_mark():
    text = " ".join(each.strip() for each in SYNTAX if each.isprintable() and each.strip())

    assert re.sub(r"\\(.)", r"\1", markdown.escape(text)).replace("\u200b", "") == text


@pytest.mark.parametrize(("wolves", "end"), [(1994, "🐺"), (1995, "…")])
def test_a_message_holds_2000_code_points(wolves, end):
    content = markdown.content(Note("A", ["🐺" * wolves], PATH), "")

    assert (len(content), content[-1]) == (2000, end)
