"""What a chapter is made of."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.narration.cards import AbilityText


@dataclass(frozen=True)
class Note:
    text: str
    title: str = ""
    house: bool = False  # a house ruling
    examples: tuple[str, ...] = ()  # to be typed as they stand


@dataclass(frozen=True)
class Entry:
    """A team, role, hidden role or modifier, told to whoever has it."""

    name: str
    icon: str
    badges: tuple[str, ...]
    description: str
    abilities: tuple[AbilityText, ...]
    always: tuple[str, ...]


@dataclass(frozen=True)
class Section:
    title: str
    intro: str
    notes: tuple[Note, ...] = ()
    entries: tuple[Entry, ...] = ()
    is_sequence: bool = False


@dataclass(frozen=True)
class Chapter:
    anchor: str
    title: str
    sections: tuple[Section, ...]


def section(
    notes: Iterable[Note], title: str = "", intro: str = "", *, is_sequence: bool = False
) -> Section:
    return Section(title, intro, tuple(notes), is_sequence=is_sequence)


def chapter(anchor: str, title: str, *sections: Section) -> Chapter:
    """A section with nothing in it is left out."""
    return Chapter(anchor, title, tuple(each for each in sections if each.notes or each.entries))
