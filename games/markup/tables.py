"""Keeps the rows and cells of a post's tables in order, and within their limits.

`blocks` is `Layout`'s list of open blocks, outermost first. Right after a `[table]` in it come its
current row and cell, ahead of any tag that an earlier cell left open.
"""

from collections import defaultdict

from games.markup import limits
from games.markup.elements import Element

CELLS = frozenset({"td", "th"})
TAGS = frozenset({"table", "tr", *CELLS})


def start(blocks: list[Element], part: Element) -> None:
    """Begin a row or a cell of the innermost `[table]`. It ends the one before."""
    table = next(block for block in reversed(blocks) if block.bbcode == "table")
    place = blocks.index(table) + 1
    if part.tag == "tr":
        end_row(blocks, table)
    else:
        if _at(blocks, place) != "tr":
            blocks.insert(place, Element("tr", bbcode="tr"))
        place += 1
        if _at(blocks, place) in CELLS:
            del blocks[place]
    blocks.insert(place, part)


def end_row(blocks: list[Element], table: Element) -> None:
    place = blocks.index(table) + 1
    while _at(blocks, place) in {"tr", *CELLS}:
        del blocks[place]


def enter_cells(blocks: list[Element]) -> None:
    """Give a cell to what was typed outside one, or a browser would move it above the table."""
    for place, block in enumerate(blocks):  # It goes on to what it inserts.
        if block.bbcode == "table" and _at(blocks, place + 1) != "tr":
            blocks.insert(place + 1, Element("tr", bbcode="tr"))
        elif block.bbcode == "tr" and _at(blocks, place + 1) not in CELLS:
            blocks.insert(place + 1, Element("td", bbcode="td"))


def _at(blocks: list[Element], place: int) -> str:
    return blocks[place].bbcode if place < len(blocks) else ""


class CellCount:
    def __init__(self) -> None:
        self._written = 0
        self._rows: defaultdict[Element, set[Element]] = defaultdict(set)

    def add(self, row: Element, cell: Element) -> None:
        self._written += 1
        self._rows[row].add(cell)
        if len(self._rows[row]) > limits.MAX_COLUMNS:
            raise limits.too_many_columns()
        if self._written > limits.MAX_CELLS:
            raise limits.too_many_cells()
