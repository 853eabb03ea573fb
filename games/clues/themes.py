"""Which themes a text touches. Only whole words count, so "category" holds no cat."""

import re
from collections import defaultdict
from functools import cache

from games.clues.lexicon import FALSE_FRIENDS, THEMES
from mafia_site.names import fold

# A Russian word's ending in the dictionary, and the endings that it takes in a sentence.
_DECLENSIONS = (
    (("ый", "ий", "ой"), "ая яя ое ее ые ие ого его ому ым им ом ем ой ей ую юю ых их"),
    (("а",), "- ы и е у ой ей ам ами ах"),
    (("я",), "и е ю ей ям ями ях"),
    (("ь",), "я ю ем е и ью ей ям ями ях"),
    (("й",), "я ю ем е и ев"),
    (("о",), "- а у ом е ам ами ах"),
    (("е",), "я ю ем и й ей ям ями ях"),
    (("ы", "и"), "- ов ей ам ами ах"),
    (("",), "а у ом ем е ы и ов ей ам ами ах"),
)


def themes_of(text: str) -> set[str]:
    index = _index()
    return {theme for word in words_of(text) for theme in index.get(word, ())}


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text).replace("ё", "е"))


@cache
def _index() -> dict[str, set[str]]:
    index = defaultdict(set)
    for theme, words in THEMES.items():
        for word in words_of(words):
            for form in {word, *_inflections(word)} - FALSE_FRIENDS:
                index[form].add(theme)
    return dict(index)


def _inflections(word: str) -> list[str]:
    if word.isascii():
        if re.search("[^aeiou]y$", word):
            return [word[:-1] + "ies"]
        return [word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")]
    ending, forms = next(
        (ending, forms)
        for endings, forms in _DECLENSIONS
        for ending in endings
        if word.endswith(ending)
    )
    return [word.removesuffix(ending) + form.strip("-") for form in forms.split()]
