"""Writes a post's steps as HTML, noting what each bold span shows as it goes.

Tags may overlap as they never can in HTML. So each piece of text is written inside whatever is
open at that point, and the same list decides whether the piece can be part of a vote.
"""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import nh3
from django.utils.translation import gettext as _

from games.markup import limits, tables
from games.markup.colours import PALETTE
from games.markup.elements import Element, Step
from games.markup.mentions import Directory
from games.markup.pictures import ANIMATED, PLAY

_PARTS = frozenset({"li", "thead", "tbody", "tr", "th", "td"})
# A direction override could show one name while the letters spell another.
_UNSHOWN = re.compile("[\x00-\x08\x0b-\x1f\x7f\u202d\u202e]")
_UNMENTIONING = frozenset({"blockquote", "pre", "code", "a"})
_UNCOLOURED = frozenset({"pre", "code", "a"})
_ALIGNMENTS = {"align-left", "align-center", "align-right"}
_CLEANER = nh3.Cleaner(
    tags={"p", "br", "hr", "strong", "em", "u", "s", "a", "span", "code", "pre", "ul", "ol"}
    | {"blockquote", "cite", "details", "summary", "div", "table", "img", *_PARTS},
    attributes={
        "a": {"href"},
        "div": {"tabindex", "role", "aria-label"},
        "ol": {"start"},
        "span": {"tabindex"},
        "img": {"src", "alt", "width", "height", "loading"},
    },
    allowed_classes={
        "strong": {"vote"},
        "span": {"spoiler", "mention", "counted", "animation", *(f"ink-{ink}" for ink in PALETTE)},
        "div": {"post-table"},
        "details": {"spoiler"},
        "p": {"heading"},
        "th": _ALIGNMENTS,
        "td": _ALIGNMENTS,
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow ugc noopener noreferrer",
)


class Piece(NamedTuple):
    """Some of a bold span's text. What is quoted, hidden, code or struck through is a space."""

    text: str
    opening: int  # the place in `Layout.parts` of its bold tag
    part: int  # and of itself
    word: int  # its place in `Layout.live_words`


class Mark(NamedTuple):
    """The pieces that show a vote or an order, and the name to put after them, if any (V10)."""

    pieces: Sequence[Piece]
    name: str


def _attributes(attributes: dict[str, str]) -> str:
    return "".join(f' {key}="{escape(to)}"' for key, to in attributes.items())


class Layout:
    def __init__(
        self, steps: list[Step], directory: Directory | None = None, album: str = ""
    ) -> None:
        self.parts: list[str] = []
        self.bolds: dict[Element, list[list[Piece]]] = {}  # each span's lines
        self.own_words: list[str] = []  # all but quotes
        self.live_words: list[str] = []  # all that could have been a vote
        self.mentions: list[str] = []
        self.pictures: list[str] = []
        self.is_blank = True
        self._directory = directory
        self._album = album
        self._blocks: list[Element] = []
        self._inlines: list[Element] = []
        self._paragraph: Element | None = None
        self._written: dict[Element, int] = {}  # open in the HTML, outermost first
        self._titled: set[Element] = set()
        self._inks: dict[str, Element] = {}
        self._cells = tables.CellCount()
        self._breaks = 0
        self._fresh = True  # nothing is written yet on this line
        for step in steps:
            self._take(step)
        self._move_to([])

    def html(self, marks: Sequence[Mark] = ()) -> str:
        parts = self.parts.copy()
        for pieces, name in marks:
            for piece in pieces:
                parts[piece.opening] = '<strong class="vote">'
            if name:
                counted = f' <span class="counted">→ {escape(name, quote=False)}</span>'
                parts[pieces[-1].part] += counted
        return _CLEANER.clean("".join(parts))

    def _take(self, step: Step) -> None:
        if step.kind == "text":
            self._text(_UNSHOWN.sub("", step.text), step.colour)
        elif step.kind == "line":
            self._end_line()
        elif step.kind == "paragraph":
            self._end_block()
            self._paragraph = step.element
        elif step.kind == "rule":
            tables.enter_cells(self._blocks)
            self._move_to(self._blocks)
            self.parts.append("<hr>")
            self.is_blank = False
        elif step.kind == "picture" and step.element:
            self._picture(step.element)
        elif step.kind == "part" and step.element:
            self._table_part(step.element)
        elif step.element is not None:
            {"open": self._open, "close": self._close, "item": self._item}[step.kind](step.element)

    def _open(self, element: Element) -> None:
        if element.is_block:
            self._open_block(element)
        elif element.tag != "a" or (element.attributes and not self._links()):
            self._inlines.append(element)
        levels = sum(block.tag not in _PARTS for block in self._blocks)
        if max(levels, len(self._inlines)) > limits.MAX_NESTING:
            raise limits.too_deep()
        if element.tag == "strong" and element.title:
            self._text(element.title)

    def _open_block(self, element: Element) -> None:
        self._end_block()
        tables.enter_cells(self._blocks)
        place = len(self._blocks)
        if element.tag in _PARTS:
            # A cell or an item belongs right inside its parent, ahead of any tag left open.
            while self._blocks[place - 1].bbcode:
                place -= 1
        else:
            self._enter_item()
            place = len(self._blocks)
        self._blocks.insert(place, element)
        if element.tag in {"li", "th", "td"}:
            self._paragraph = None
            self._move_to(self._blocks[: place + 1])  # Even an empty one keeps its place.

    def _table_part(self, part: Element) -> None:
        self._end_block()
        tables.start(self._blocks, part)
        if part.tag in tables.CELLS:
            tables.enter_cells(self._blocks)
            self._paragraph = None
            self._move_to(self._blocks[: self._blocks.index(part) + 1])

    def _close(self, element: Element) -> None:
        if element in self._inlines:
            self._inlines.remove(element)
        elif element in self._blocks:
            if element.bbcode == "list":
                self._end_item(element)
            elif element.bbcode == "table":
                tables.end_row(self._blocks, element)
            self._blocks.remove(element)
            self._end_block()

    def _item(self, listing: Element) -> None:
        self._end_item(listing)
        self._blocks.insert(self._blocks.index(listing) + 1, Element("li", bbcode="*"))
        self._end_block()

    def _end_item(self, listing: Element) -> None:
        place = self._blocks.index(listing) + 1
        if place < len(self._blocks) and self._blocks[place].bbcode == "*":
            del self._blocks[place]

    def _enter_item(self) -> None:
        if self._blocks and self._blocks[-1].bbcode == "list":
            self._item(self._blocks[-1])

    def _end_line(self) -> None:
        self._breaks, self._fresh = 1, True
        self._note("\n")

    def _end_block(self) -> None:
        self._end_line()
        for link in self._links():  # Or a long address would be written out for each block.
            self._inlines.remove(link)

    def _links(self) -> list[Element]:
        return [element for element in self._inlines if element.tag == "a"]

    def _text(self, text: str, colour: str = "") -> None:
        if self._blocks and self._blocks[-1].bbcode == "code":
            text = text.strip("\n")
        if not text or (self._fresh and text.isspace()):
            return
        self._write(self._with_mentions(text), self._ink(colour))
        self._note(text)

    def _ink(self, colour: str) -> list[Element]:
        """A colour goes inside all else, and not among `_inlines`, which decide what is a vote."""
        if not colour or any(each.tag in _UNCOLOURED for each in self._blocks + self._inlines):
            return []
        return [self._inks.setdefault(colour, Element("span", {"class": f"ink-{colour}"}))]

    def _with_mentions(self, text: str) -> str:
        around = self._blocks + self._inlines
        if self._directory is None or any(element.tag in _UNMENTIONING for element in around):
            return escape(text, quote=False)
        html, done = [], 0
        for seat, start, end in self._directory.find(text):
            before, name = (
                escape(part, quote=False) for part in (text[done:start], text[start:end])
            )
            html.append(f'{before}<span class="mention">{name}</span>')
            self.mentions.append(seat)
            done = end
        return "".join(html) + escape(text[done:], quote=False)

    def _picture(self, picture: Element) -> None:
        alt = _UNSHOWN.sub("", picture.attributes["alt"])
        source = {"src": f"{self._album}{picture.title}.webp", "alt": alt, "loading": "lazy"}
        tag = f"<img{_attributes(picture.attributes | source)}>"
        if picture.title.endswith(ANIMATED) and not self._links():
            # It is still until `animations.js` or this link plays it, so it can always be stopped.
            play = f'<a href="{escape(source["src"])}?{PLAY}">{escape(_("Play"))}</a>'
            tag = f'<span class="animation">{tag}{play}</span>'
        self._write(tag if self._album else escape(alt))
        self.pictures.append(picture.title)
        self._note(" ")  # Its description is not shown, so it is no part of a vote (C12).
        if all(element.tag != "blockquote" for element in self._blocks):
            self.own_words.append(f"{alt} ")

    def _write(self, html: str, ink: Sequence[Element] = ()) -> None:
        tables.enter_cells(self._blocks)
        self._enter_item()
        holders = self._holders()
        if self._breaks and holders == [each for each in self._written if each.is_block]:
            self._move_to(holders + [each for each in self._inlines if each in self._written])
            if not self.parts[-1].startswith(("<li", "<td", "<th")):
                self.parts.append("<br>\n")
        self._move_to([*holders, *self._inlines, *ink])
        self.parts.append(html)
        self._breaks, self._fresh, self.is_blank = 0, False, False

    def _holders(self) -> list[Element]:
        """The blocks that text goes in, down to its paragraph if it needs one."""
        inner = self._blocks[-1] if self._blocks else None
        if inner and (inner.tag == "pre" or inner.bbcode == "*"):
            return self._blocks.copy()
        if self._paragraph is None and not (inner and inner.tag in _PARTS):
            self._paragraph = Element("p")
        return self._blocks + ([self._paragraph] if self._paragraph else [])

    def _note(self, text: str) -> None:
        around = self._blocks + self._inlines
        if all(element.tag != "blockquote" for element in around):
            self.own_words.append(text)
        if text != "\n" and any(element.mutes for element in around):
            text = " "
        self.live_words.append(text)
        is_in_a_tag = False  # A vote tag is a span of its own, even inside another.
        for element in reversed(self._inlines):
            if element.tag != "strong":
                continue
            lines = self.bolds.setdefault(element, [[]])
            if text == "\n" or is_in_a_tag:
                lines += [[]] if lines[-1] else []
            else:
                places = self._written[element], len(self.parts) - 1, len(self.live_words) - 1
                lines[-1].append(Piece(text, *places))
            is_in_a_tag |= bool(element.title)

    def _move_to(self, path: list[Element]) -> None:
        written = list(self._written)
        shared = 0
        while shared < min(len(path), len(written)) and path[shared] is written[shared]:
            shared += 1
        for element in reversed(written[shared:]):
            del self._written[element]
            self.parts.append("</table></div>" if element.tag == "table" else f"</{element.tag}>")
        for place, element in enumerate(path[shared:], shared):
            if element.tag in tables.CELLS:
                self._cells.add(path[place - 1], element)
            elif element.tag == "table":  # Its box scrolls sideways, by keyboard too.
                box = {"class": "post-table", "tabindex": "0", "role": "group"}
                self.parts.append(f"<div{_attributes(box | {'aria-label': _('Table')})}>")
            self._written[element] = len(self.parts)
            attributes = _attributes(element.attributes)
            self.parts.append(f"<{element.tag}{attributes}>{self._title(element)}")

    def _title(self, element: Element) -> str:
        title = "" if element in self._titled else escape(_UNSHOWN.sub("", element.title))
        self._titled.add(element)
        if element.tag == "details":
            if title and all(each.tag != "blockquote" for each in self._written):
                self.own_words.append(f"{element.title}\n")
            return f"<summary>{title or escape(_('Spoiler'))}</summary>"
        if element.tag != "blockquote" or not title:
            return ""
        if element.post is not None:
            title = f'<a href="posts/{element.post}/">{title}</a>'
        return f"<cite>{title}</cite>"
