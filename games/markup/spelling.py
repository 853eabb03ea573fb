"""Finds a name in running text, as C13 compares names, without losing its place."""

import unicodedata
from functools import lru_cache

from mafia_site.names import fold

NAME_REACH = 80


def spell(text: str) -> tuple[str, list[int]]:
    """The text folded letter by letter, with the place that each letter came from."""
    letters: list[str] = []
    places: list[int] = []
    for place, char in enumerate(text):
        for letter in _spell_char(char):
            if letter != " " or letters[-1:] != [" "]:
                letters.append(letter)
                places.append(place)
    return "".join(letters), places


@lru_cache(maxsize=4096)
def _spell_char(char: str) -> str:
    return " " if char.isspace() else unicodedata.normalize("NFD", fold(char))
