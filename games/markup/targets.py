"""Whom the words after a vote's keyword name (C11, C13), or why they name nobody (C14)."""

import difflib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.moves import NO_ELIMINATION
from mafia_site.names import name_key

NOBODY = ("no one", "no-one", "noone", "nobody", "no elimination", "no-elimination", "no lynch")
_SHORTEST_PART = 3
_MOST_NEAR = 5
_MOST_ECHOED = 40


@dataclass(frozen=True, slots=True)
class Trouble:
    message: str
    near: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Match:
    option: str
    unread: int  # how many characters follow the name
    is_partial: bool = False


class Roster:
    """Every seat's name, living or dead."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names
        self.keys = {seat: key for seat, name in names.items() if (key := name_key(name))}
        self._longest_first = sorted(self.keys.items(), key=lambda entry: -len(entry[1]))
        self._tails = {seat: _from_each_word(key) for seat, key in self.keys.items()}

    def find(self, key: str) -> Match | None:
        whole = self.leading(key)
        word = next((word for word in NOBODY if _starts_with(key, word)), "")
        if whole and len(key) - whole.unread >= len(word):
            return whole
        if key in NOBODY:
            return Match(NO_ELIMINATION, 0)
        partial = self._begun(key)
        if len(partial) == 1 and _letters(key) >= _SHORTEST_PART:
            return Match(partial[0], 0, is_partial=True)
        if word and not partial:
            return Match(NO_ELIMINATION, len(key) - len(word))
        return None

    def leading(self, key: str) -> Match | None:
        """The longest whole name that the text starts with."""
        for seat, name in self._longest_first:
            if _starts_with(key, name):
                return Match(seat, len(key) - len(name))
        return None

    def trouble(self, key: str) -> Trouble:
        if not key:
            return Trouble(_("Your vote names nobody. Put the player's name inside the bold text."))
        begun = self._begun(key)
        if begun and _letters(key) < _SHORTEST_PART:
            cause = _("“%(target)s” is too short: give at least three letters of the name.")
        elif begun:
            cause = _("“%(target)s” could be more than one player.")
        else:
            cause = _("No player in this game is called “%(target)s”.")
        message = cause % {"target": key[:_MOST_ECHOED] + "…" * (len(key) > _MOST_ECHOED)}
        near = tuple(begun or self._alike(key))
        if near:
            message += " " + _("Did you mean %(names)s?") % {"names": self._either(near)}
        return Trouble(message, near)

    def _begun(self, key: str) -> list[str]:
        """The seats whose name, or a word of it, starts with the text."""
        return [
            seat
            for seat, tails in self._tails.items()
            if key and any(tail.startswith(key) for tail in tails)
        ]

    def _alike(self, key: str) -> list[str]:
        key = key[:_MOST_ECHOED]
        typed = [key, *key.split()[:3]]
        likeness = {
            seat: max(
                difflib.SequenceMatcher(None, attempt, part).ratio()
                for attempt in typed
                for part in {name, *name.split()}
            )
            for seat, name in self.keys.items()
        }
        close = [seat for seat in likeness if likeness[seat] >= 0.6]
        return sorted(close, key=lambda seat: -likeness[seat])[:_MOST_NEAR]

    def _either(self, seats: Sequence[str]) -> str:
        *first, last = (self.names[seat] for seat in seats)
        if not first:
            return last
        return _("%(first)s or %(last)s") % {"first": ", ".join(first), "last": last}


def is_word_character(char: str) -> bool:
    return char == "_" or unicodedata.category(char)[0] in "LNM"


def _starts_with(text: str, word: str) -> bool:
    return text.startswith(word) and not (text != word and is_word_character(text[len(word)]))


def _from_each_word(key: str) -> list[str]:
    return [key[at:] for at in range(len(key)) if at == 0 or not is_word_character(key[at - 1])]


def _letters(key: str) -> int:
    return sum(char != "_" and is_word_character(char) for char in key)
