"""Where a post's quotes, tables and lists end, in the ways that differ from CommonMark."""

import re
from collections import Counter

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock

from games.markup import limits, tables
from games.markup.bbcode import TAG, Tag

# A list and its item are two of markdown-it's levels, and one of ours.
MAX_LEVEL = 2 * limits.MAX_NESTING + 4
_CONTAINERS = frozenset({"quote", "spoiler", "list"})


def quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A `>` quote runs to the next blank line, whatever the lines between them hold (C12)."""
    if state.is_code_block(start) or not _line(state, start).startswith(">"):
        return False
    if silent:
        return True
    if state.level >= MAX_LEVEL - 1:
        raise limits.too_deep()
    lines: list[str] = []
    opened: Counter[str] = Counter()
    for number in range(start, end):
        line = _line(state, number)
        if not line:
            break
        lines.append(re.sub(r"^> ?", "", line))
        if _closes_an_outer_tag(state, line, opened):
            break
    state.push("blockquote_open", "blockquote", 1)
    inner = StateBlock("\n".join(lines) + "\n", state.md, state.env, state.tokens)
    inner.level = state.level
    state.md.block.tokenize(inner, 0, inner.lineMax)
    state.push("blockquote_close", "blockquote", -1)
    state.line = start + len(lines)
    return True


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A table ends at the first line that is not shaped like its rows.

    Left alone, markdown-it drops a long row's last cells and pads a short row without limit.
    """
    if not rules_block.table(state, start, end, True):
        return False
    if silent:
        return True
    columns = _cells(_line(state, start))
    last = start + 2
    while last < end and columns / 2 <= _cells(_line(state, last)) <= columns:
        last += 1
    return rules_block.table(state, start, last, False)


def closing_tag(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that starts with `[/quote]` or the like does not carry on a list's last item."""
    if not silent or state.sCount[start] >= state.blkIndent:
        return False
    found = TAG.match(_line(state, start))
    name = Tag.of(found).name if found and found["slash"] else ""
    return name in _CONTAINERS or name in tables.TAGS


def _closes_an_outer_tag(state: StateBlock, line: str, opened: Counter[str]) -> bool:
    for tag in map(Tag.of, TAG.finditer(line)):
        if tag.name not in _CONTAINERS:
            continue
        if not tag.closes:
            opened[tag.name] += 1
        elif opened[tag.name]:
            opened[tag.name] -= 1
        elif _open_tags(state)[tag.name]:
            return True
    return False


def _open_tags(state: StateBlock) -> Counter[str]:
    """The BBCode tags left open by the tokens so far. Each token is counted once for the post."""
    opened: Counter[str] = state.env.setdefault("open_tags", Counter())
    for token in state.tokens[state.env.get("counted", 0) :]:
        if token.type == "inline":
            for tag in map(Tag.of, TAG.finditer(token.content)):
                opened[tag.name] = max(0, opened[tag.name] + (-1 if tag.closes else 1))
    state.env["counted"] = len(state.tokens)
    return opened


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _cells(line: str) -> int:
    bars = line.replace("\\|", "").strip()
    return bars.removeprefix("|").removesuffix("|").count("|") + 1 if "|" in bars else 0
