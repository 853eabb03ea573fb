from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.markup import PostError, parse, quote

REL = 'rel="nofollow ugc noopener noreferrer"'
SPOILER = '<span class="spoiler" tabindex="0">'
NAMES = {"1": "Bram", "2": "*St`ar[/quote]"}


def link(address, text=None):
    return f'<a href="{address}" {REL}>{text or address}</a>'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a\nb\n\nc", "<p>a<br>\nb</p><p>c</p>"),
        ("[b]a[/b] [i]b[/i] [u]c[/u]", "<p><strong>a</strong> <em>b</em> <u>c</u></p>"),
        ("~~a~~ [s]b[/s]", "<p><s>a</s> <s>b</s></p>"),
        ("[color=red][size=9]a[/size][/color]", '<p><span class="ink-red">a</span></p>'),
        ("[b]a\n\nb[/b]", "<p><strong>a</strong></p><p><strong>b</strong></p>"),
        ("[b]a [/i] [*]", "<p>[b]a [/i] [*]</p>"),
        ("+", "<p>+</p>"),
        ("2 ** 3 ** 4", "<p>2 ** 3 ** 4</p>"),
        ("[v]Bram[/v]", '<p><strong class="vote">Vote: Bram</strong></p>'),
        ("||a|| [spoiler]b[/spoiler]", f"<p>{SPOILER}a</span> {SPOILER}b</span></p>"),
        (
            "[spoiler=<Why>]a[/spoiler]",
            '<details class="spoiler"><summary>&lt;Why&gt;</summary><p>a</p></details>',
        ),
        (
            "[spoiler]\na\n[/spoiler]",
            '<details class="spoiler"><summary>Spoiler</summary><p>a</p></details>',
        ),
        (
            "[quote=Old Pike]a[/quote]b",
            "<blockquote><cite>Old Pike</cite><p>a</p></blockquote><p>b</p>",
        ),
        (
            '[quote="Jo" post=12]\na\n[/quote]',
            f"<blockquote><cite>{link('posts/12/', 'Jo')}</cite><p>a</p></blockquote>",
        ),
        ("[code]\n*a*\n\n  [b]||\n[/code]", "<pre>*a*\n\n  [b]||</pre>"),
        ("a [code]*b*[/code] `||`", "<p>a <code>*b*</code> <code>||</code></p>"),
        ("```py\n<a>\n```", "<pre><code>&lt;a&gt;</code></pre>"),
        ("[list]\n[*]a\n[*]b\n[/list]", "<ul><li>a</li><li>b</li></ul>"),
        ("[list=1][*]a[list][*]b[/list][/list]", "<ol><li>a<ul><li>b</li></ul></li></ol>"),
        ("3. a\n4. b", '<ol start="3"><li>a</li><li>b</li></ol>'),
        ("# a\nb\n***", '<p class="heading">a</p><p>b</p><hr>'),
        (
            "a|b\n-|-:\n| |c|\nd|e|f",
            '<div class="post-table" tabindex="0" role="group" aria-label="Table">'
            '<table><thead><tr><th>a</th><th class="align-right">b</th></tr></thead><tbody><tr>'
            '<td></td><td class="align-right">c</td></tr></tbody></table></div><p>d|e|f</p>',
        ),
        ("(https://a.org/_b_/c).", f"<p>({link('https://a.org/_b_/c')}).</p>"),
        ("www.a.org", f"<p>{link('https://www.a.org', 'www.a.org')}</p>"),
        ("[url]https://a.org[/url]", f"<p>{link('https://a.org')}</p>"),
        ("[url=https://a.org/?b=c]d[/url]", f"<p>{link('https://a.org/?b=c', 'd')}</p>"),
        ("![cat](https://a.org/c.png)", f"<p>{link('https://a.org/c.png', 'cat')}</p>"),
        ("[img]https://a.org/c.png[/img]", f"<p>{link('https://a.org/c.png')}</p>"),
        ("[url=javascript:alert(1)]a[/url]", f"<p><a {REL}>a</a></p>"),
        ("<script>a</script>", "<p>&lt;script&gt;a&lt;/script&gt;</p>"),
        ("a\u202eb", "<p>ab</p>"),
    ],
)
def test_a_post_is_shown(text, html):
    assert parse(text, NAMES).html == html


def test_the_source_is_kept_clean():
    assert parse("\ufeffa\r\nb\0\ud800\rc", {}).source == "a\nb\nc"


def test_the_authors_own_words_leave_out_quotes_only():
    text = "> theirs\n\n**my** ||own||[quote=Jo]theirs[/quote][spoiler=few]`words`[/spoiler]"
    assert parse(text, {}).plain == "my own\nfew\nwords"


@pytest.mark.parametrize("text", ["", " \r\n\t", "\ufeff\0", "\u200b", "[b] [/b]"])
def test_an_empty_post_is_refused(text):
    with pytest.raises(PostError, match="empty"):
        parse(text, {})


def test_a_post_may_have_20000_characters_and_no_more():
    assert parse("a\r\n" * 10_000, {}).plain.count("a") == 10_000
    with pytest.raises(PostError, match="20,000"):
        parse("a" * 20_001, {})


@pytest.mark.parametrize(
    ("opening", "closing"),
    [(">", ""), ("[quote]", ""), ("[spoiler=a]", "[/spoiler]"), ("- ", ""), ("[i]", "[/i]")],
)
def test_a_post_may_nest_20_deep_and_no_deeper(opening, closing):
    assert "core" in parse(opening * 20 + "core" + closing * 20, {}).html
    for depth in (21, 900):
        with pytest.raises(PostError, match="20 deep"):
            parse(opening * depth + "core" + closing * depth, {})


class Votes(HTMLParser):
    """The tags around each piece of text that is shown as part of a vote."""

    def __init__(self, html):
        super().__init__()
        self.open, self.around = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        allowed = {"href", "rel", "class", "tabindex", "start", "role", "aria-label"}
        assert {key for key, _ in attrs} <= allowed
        if tag not in {"br", "hr"}:
            self.open.append("vote" if ("class", "vote") in attrs else tag)

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        if "vote" in self.open:
            self.around.append(set(self.open))


PIECES = [
    *(
        f"[{end}{tag}]"
        for tag in ["b", "s", "v", "quote", "spoiler", "code", "list", "table", "tr", "td"]
        for end in ["", "/"]
    ),
    *[
        "**vote Bram**",
        "**vote *St`ar[/quote]**",
        "vote Bram",
        "**",
        "__",
        "*",
        "||",
        "~~",
        "`",
        "\\",
    ],
    *[
        "\n",
        "\n\n",
        "\n> ",
        "\n- ",
        "\n```",
        "\n~~~\n",
        "    ",
        " ",
        "[*]",
        "\na|b\n-|-\n",
        "|",
        "# ",
    ],
    *[
        "[url=a.org]",
        "[/url]",
        "[a](",
        ")",
        "http://a.org/",
        "<img src=a>",
        '[quote="',
        "]",
        "&#42;",
    ],
]
tangles = st.lists(st.sampled_from(PIECES), max_size=18).map(lambda pieces: "".join(pieces) + "a")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(tangles)
def test_what_counts_is_what_is_shown_as_a_vote(text):
    post = parse(text, NAMES)
    muting = {"blockquote", "details", "span", "code", "pre", "s"}
    shown = any(not tags & muting for tags in Votes(post.html).around)
    assert shown == (post.option is not None)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(tangles)
def test_nothing_gets_out_of_a_quote(source):
    reply = parse(quote("Jo", 3, source) + "**unvote**", NAMES)
    assert reply.plain == "unvote"
    assert reply.option == "abstain"
