import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.markup import PostError, parse, quote
from games.markup.post import lay_out

NAMES = {"1": "Bram", "2": "Tansy"}


def bbcode(*rows):
    cells = ("".join(f"[td]{cell}[/td]" for cell in row) for row in rows)
    return "[table]\n" + "".join(f"[tr]{row}[/tr]\n" for row in cells) + "[/table]"


def markdown(first, *rows):
    return "\n".join(f"|{'|'.join(row)}|" for row in [first, ["-"] * len(first), *rows])


def shown(text):
    return re.sub(r"</?(div|tbody)[^>]*>", "", parse(text, NAMES).html)


@pytest.mark.parametrize(
    "text",
    [
        "[table][tr][th]a[/th][th][/th][/tr][tr][td]b[/td][td]c[/td][/tr][/table]",
        '[TABLE="width: 500"]\n  [TR]\n    [TH]a[/TH]\n    [TH] [/TH]\n  [/TR]\n'
        "  [TR]\n    [TD width=9]b[/TD]\n    [TD]c[/TD]\n  [/TR]\n[/TABLE]",
        "[table][th]a[th][tr]b[td]c[/table]",
    ],
)
def test_a_forums_table_is_shown_however_it_was_typed(text):
    rows = "<tr><th>a</th><th></th></tr><tr><td>b</td><td>c</td></tr>"

    assert shown(text) == f"<table>{rows}</table>"


def test_a_cell_can_hold_a_list():
    assert "<td><ul><li>a</li></ul></td><td>b</td>" in shown(bbcode(["\n- a\n", "b"]))


@pytest.mark.parametrize("text", ["a [table] b [td] c", "[tr][td]a[/td][/tr][/table]"])
def test_tags_that_make_no_table_are_shown_as_typed(text):
    assert shown(text) == f"<p>{text}</p>"


def test_a_link_can_be_called_table():
    assert ">table</a>" in shown("[table](https://a.org)")


@pytest.mark.parametrize("table", [bbcode, markdown])
class TestEitherWayOfWritingOne:
    def test_the_last_vote_in_reading_order_counts(self, table):
        post = parse(table(["a", "**vote Bram**"], ["**vote Tansy**", "b"]), NAMES)

        assert post.option == "2"
        assert '<strong class="vote">vote Tansy' in post.html

    def test_a_heading_or_a_tally_is_no_vote(self, table):
        assert parse(table(["Vote", "Bram"], ["**Tansy**", "Bram"]), NAMES).option is None

    def test_a_bold_keyword_takes_no_name_from_the_next_cell(self, table):
        post = parse(table(["**Vote**", "Bram"]), NAMES)

        assert post.option is None
        assert post.trouble

    def test_a_quoted_table_casts_no_vote(self, table):
        post = parse(quote("Bram", 3, table(["**vote Bram**"], ["a"])) + "No", NAMES)

        assert (post.option, post.plain, post.html.count("<table>")) == (None, "No", 1)

    def test_it_can_have_30_columns(self, table):
        assert "<table>" in shown(table(["a"] * 30))
        with pytest.raises(PostError, match="at most 30 columns"):
            shown(table(["a"] * 31))


def test_a_posts_tables_can_have_2000_cells():
    half = markdown(*[["a"] * 10] * 100) + "\n\n"

    assert shown(half * 2).count("<table>") == 2
    with pytest.raises(PostError, match="at most 2,000 cells"):
        shown(half * 2 + bbcode(["a"]))


def test_a_spoiler_left_open_in_a_cell_hides_the_cells_after_it():
    assert parse(bbcode(["[spoiler]a", "**vote Bram**"]), NAMES).option is None


TAGS = ["table", "table", "tr", "td", "th", "quote", "spoiler", "list", "b"]
PIECES = [f"[{end}{tag}]" for tag in TAGS for end in ("", "/")]
PIECES += ["a", "\n", "\n\n", "\n- ", "\n> ", "\n***\n", "[*]", "\na|b\n-|-\n", "|", "[color=red]"]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=16))
def test_a_browser_has_nothing_to_move_out_of_a_tangled_table(pieces):
    written = "".join(lay_out(f"[table]{''.join(pieces)}[/table]").parts)

    assert not re.search(r"<(table|thead|tbody|tr|/t[rdh])>(?!</?t[rdh]|</?tbody|</table)", written)
