"""Hides from Markdown what must stay as typed: `[code]`, `||`, and markup in a player's name.

A shielded character is swapped for a lone surrogate, which no cleaned post can hold.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from games.markup.bbcode import COLOUR_TAG
from games.markup.mentions import Directory
from games.markup.spelling import NAME_REACH, spell
from mafia_site.names import name_key

BAR = "\ud900"
MARKUP = "\\`*_[]<>&~|"
_SHIELD = {ord(char): 0xD800 + ord(char) for char in MARKUP + "\n:."}
_RESTORE = {shielded: code for code, shielded in _SHIELD.items()} | {ord(BAR): ord("|")}

_LITERAL = re.compile(
    r"""\\.
    | ^\ {0,3}(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)
      (?s:.*?)(?:(?P<shut>\n\ {0,3}(?P=fence)[`~]*\ *(?=$|\[/))|\Z)
    | (?:\A|(?<=\n\n))(?:(?:\ {4}|\t).*\n?)+
    | (?P<ticks>`++)(?:(?:[^`\n]++|\n(?!\n)|`++)*?(?P=ticks)(?!`))?
    | (?P<open>\[\ ?code(?:=[^\]\n]{0,40})?\ ?\])(?P<code>(?s:.*?))(?P<close>\[\ ?/code\ ?\]|\Z)
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_VOTE_OPENING = (
    rf"(?P<run>[*_]{{2,4}}|\[b\])(?:[\s*_#]|\[[iu]\]|{COLOUR_TAG}){{0,12}}(?:%s)|\[v(?:ote)?\]"
)
_BEFORE_NAME = re.compile(rf"""(?:[\s:@"'*_]|for|\[/?[iu]\]|{COLOUR_TAG})*""")
_CLOSER_REACH = 1000
# Colour tags before what starts a quote, an item, a heading or a row, or after what ends a row.
_COLOURED_EDGE = re.compile(
    rf"^((?:{COLOUR_TAG})++)((?: {{0,3}}(?:> ?|[-+*] |\d{{1,9}}[.)] |#{{1,6}} |\|(?!\|) ?))+)"
    rf"|(?<![|\\])( ?\| *+)((?:{COLOUR_TAG})++) *$",
    re.IGNORECASE | re.MULTILINE,
)


def shield(source: str, names: Mapping[str, str], keywords: str) -> str:
    text = re.sub(r"(?m)^[^\S\n]+$", "", source)
    text = _colour_within_blocks(text)
    text = _shield_mentions(_shield_names(text, names.values(), keywords), names)
    text = _LITERAL.sub(_shield_code, text)
    # Otherwise a table would cut a spoiler into cells.
    return re.sub(r"\\.|\|\|", lambda found: BAR * 2 if found[0] == "||" else found[0], text)


def restore(text: str) -> str:
    return text.translate(_RESTORE)


def literals(text: str) -> Iterator[re.Match[str]]:
    """The escapes and the code of every kind, in which tags mean nothing."""
    return _LITERAL.finditer(text)


def outside_code(text: str) -> str:
    """The text with its code blanked out, and every other character in its place."""
    return _LITERAL.sub(lambda found: re.sub(".", "x", found[0]), text)


def _colour_within_blocks(text: str) -> str:
    """Move colour tags off a line's edge, so that a coloured quote is still a quote (C12)."""
    if not _COLOURED_EDGE.search(text):
        return text
    bare = outside_code(text)

    def swap(found: re.Match[str]) -> str:
        is_code = not bare.startswith(found[0], found.start())
        return found[0] if is_code else found.expand(r"\2\1\4\3")

    return _COLOURED_EDGE.sub(swap, text)


def _shield_code(found: re.Match[str]) -> str:
    if found["open"]:
        code = found["code"].replace(BAR, "|").translate(_SHIELD)
        return found["open"] + code + found["close"]
    if found["shut"] and found.string.startswith("[/", found.end()):
        return found[0] + "\n"  # Markdown wants a closing fence alone on its line.
    return found[0]


def _shield_names(text: str, names: Iterable[str], keywords: str) -> str:
    keys = [key for key in map(name_key, names) if any(char in MARKUP for char in key)]
    if not keys:
        return text
    spellings = sorted((spell(key)[0] for key in keys), key=len, reverse=True)
    chars = list(text)
    for opening in re.finditer(_VOTE_OPENING % keywords, text, re.IGNORECASE):
        if span := _voted_name(text, opening, spellings):
            chars[span] = text[span].translate(_SHIELD)
    return "".join(chars)


def _shield_mentions(text: str, names: Mapping[str, str]) -> str:
    if not any(char in MARKUP for name in names.values() for char in name):
        return text
    shielded, done = "", 0
    for _seat, start, end in Directory(names).find(text):
        shielded += text[done:start]
        name, marker, done = text[start:end], text[end - 1], end
        before = shielded[-_CLOSER_REACH:].rpartition("\n\n")[2].count(marker)
        after = text[end : end + _CLOSER_REACH].partition("\n\n")[0].count(marker)
        # A player called `Bob*` must not take a star from the end of `**ask @Bob**`.
        is_needed = marker in "*_~|`" and before and (before + after) % 2
        shielded += name if is_needed else name.translate(_SHIELD)
    return shielded + text[done:]


def _voted_name(text: str, opening: re.Match[str], spellings: list[str]) -> slice | None:
    """Where a name stands, as typed, after the opening of a vote."""
    start = opening.end()
    window, places = spell(text[start : start + NAME_REACH])
    for spelling in spellings:
        at = window.find(spelling)
        if at < 0 or not _BEFORE_NAME.fullmatch(window, 0, at):
            continue
        end = start + places[at + len(spelling) - 1] + 1
        rest = text[end : end + _CLOSER_REACH].partition("\n\n")[0]
        if _still_closes(opening, spelling, rest.lower()):
            return slice(start + places[at], end)
    return None


def _still_closes(opening: re.Match[str], spelling: str, rest: str) -> bool:
    """A player called `Bob*` must not take a star from the end of `**vote Bob**`."""
    run = opening["run"] or ""
    if run[:1] in {"*", "_"}:
        return not set(run) & set(spelling) or rest.count(run[::-1]) % 2 == 1
    following = re.search(r"\[(/?)(?:b|v|vote)\]", rest)
    return bool(following and following[1])
