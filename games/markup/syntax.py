"""markdown-it, taught BBCode tags, spoilers, bare addresses and forgiving bold markers."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from games.markup import blocks
from games.markup.bbcode import COLOUR_TAG, TAG, Tag
from games.markup.shielding import BAR, restore

_ADDRESS_START = r"(?<![^\W_])(?:https?://|www\.)(?=\w)"
_SPECIAL = re.compile(rf"[\n!&*<\[\\\]_`~{BAR}]|{_ADDRESS_START}", re.IGNORECASE)
_ADDRESS = re.compile(rf"""{_ADDRESS_START}(?:[^\s<>\[\]*`"\\~{BAR}]|~(?!~))+""", re.IGNORECASE)
_TOGGLE = re.compile(f"~~+|{BAR}{BAR}")
_COLOURS = re.compile(f"(?:{COLOUR_TAG})*", re.IGNORECASE)
_LAST_COLOURS = re.compile(rf"(?:{COLOUR_TAG}){{1,4}}\Z", re.IGNORECASE)
_BEFORE_A_BALLOT = rf"(?:[\s#]|\*(?!\*)|_(?!_)|\[[iu]\]|{COLOUR_TAG}){{0,40}}"


def tokenize(shielded: str, keywords: str) -> list[Token]:
    ballot = re.compile(f"{_BEFORE_A_BALLOT}(?:{keywords})", re.IGNORECASE)
    return _MARKDOWN.parse(shielded, {"ballot": ballot})


def _text(state: StateInline, silent: bool) -> bool:
    special = _SPECIAL.search(state.src, state.pos, state.posMax)
    end = special.start() if special else state.posMax
    if end == state.pos:
        return False
    if not silent:
        state.pending += state.src[state.pos : end]
    state.pos = end
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    found = TAG.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("tag", "", 0).meta = {"tag": Tag.of(found)}
    state.pos = found.end()
    return True


def _toggle(state: StateInline, silent: bool) -> bool:
    """`~~` and `||`. Stray spaces must not let a vote out of them, so `outline` pairs them."""
    found = _TOGGLE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        before, after = _beside(state.src, *found.span())
        token = state.push("toggle", "s" if found[0][0] == "~" else "spoiler", 0)
        token.content = found[0]
        token.meta = {"opens": before.isspace() and bool(after.strip())}
    state.pos = found.end()
    return True


def _address(state: StateInline, silent: bool) -> bool:
    found = None if silent else _ADDRESS.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    address = found[0].rstrip(".,;:!?'_”’»")
    if address.count(")") > address.count("("):
        address = address.rstrip(").,;:!?'_")
    state.push("address", "a", 0).content = address
    state.pos += len(address)
    return True


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark's emphasis, but a ballot's markers work whatever is beside them (C10)."""
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    length, marker = state.pos - start, state.src[start]
    before, after = _beside(state.src, start, state.pos)
    run = state.delimiters[-length:]
    if state.src.endswith("]", 0, start) or state.src.startswith("[", state.pos):
        bare = StateInline(before + marker * length + after, state.md, state.env, [])
        scanned = bare.scanDelims(1, marker == "*")
        for delimiter in run:
            delimiter.open, delimiter.close = scanned.can_open, scanned.can_close
    if length < 2 or (marker == "_" and before.isalnum() and after.isalnum()):
        return True
    starts_ballot = bool(state.env["ballot"].match(state.src, state.pos))
    awaited = state.env.get(marker) is state
    closes = awaited and not (starts_ballot and run[0].open)
    state.env[marker] = state if starts_ballot else None
    for delimiter in run:
        delimiter.open |= starts_ballot
        delimiter.close |= closes
    return True


def _beside(text: str, start: int, end: int) -> tuple[str, str]:
    """The characters on each side of a marker, as if the text had no colour."""
    if text.endswith("]", 0, start) and (
        tags := _LAST_COLOURS.search(text, max(start - 200, 0), start)
    ):
        start = tags.start()
    if tags := _COLOURS.match(text, end):
        end = tags.end()
    return text[start - 1] if start else " ", text[end : end + 1] or " "


class _Markdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return super().normalizeLink(restore(url))

    def normalizeLinkText(self, link: str) -> str:
        return restore(link)


def _build() -> MarkdownIt:
    markdown = _Markdown("commonmark", {"html": False, "maxNesting": blocks.MAX_LEVEL})
    # A reference would swallow a line such as `[b]: …`, and an underline would make a heading
    # of the paragraph above a rule.
    markdown.disable(["reference", "lheading", "blockquote", "html_block", "html_inline"])
    block, inline = markdown.block.ruler, markdown.inline.ruler
    block.before("table", "quote", blocks.quote, {"alt": ["paragraph", "blockquote", "list"]})
    block.before("code", "even_table", blocks.table, {"alt": ["paragraph"]})
    block.before("paragraph", "closing_tag", blocks.closing_tag, {"alt": ["paragraph"]})
    inline.at("text", _text)
    inline.at("emphasis", _emphasis)
    inline.before("link", "tag", _tag)
    inline.before("link", "toggle", _toggle)
    inline.before("link", "address", _address)
    return markdown


_MARKDOWN = _build()
