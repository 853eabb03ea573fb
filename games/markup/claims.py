"""Finds the phrases that a game lists as forbidden claims (M25)."""

import re
from collections.abc import Iterable
from functools import lru_cache

from mafia_site.names import fold

# Scripts written without spaces have no word boundaries to look for.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")


def find_claims(plain: str, phrases: Iterable[str]) -> tuple[str, ...]:
    """The listed phrases that the text holds, as they were listed and in that order."""
    text = fold(plain)
    found: dict[str, str] = {}
    for phrase in phrases:
        key, longest_word, pattern = _sought(phrase)
        if key and longest_word in text and pattern.search(text):
            found.setdefault(key, phrase)
    return tuple(found.values())


@lru_cache(maxsize=4096)
def _sought(phrase: str) -> tuple[str, str, re.Pattern[str]]:
    key = fold(phrase)
    return key, max(re.findall(r"\w+", key), key=len, default=""), re.compile(key and _pattern(key))


def _pattern(key: str) -> str:
    words = " ?".join(map(re.escape, re.findall(r"\w+|\S", key)))
    before = r"(?<![^\W_])" if _needs_boundary(key[0]) else ""
    after = r"(?![^\W_])" if _needs_boundary(key[-1]) else ""
    return before + words + after


def _needs_boundary(char: str) -> bool:
    return char.isalnum() and not _UNSPACED.match(char)
