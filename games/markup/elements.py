"""The parts of a post, as `outline` hands them to `layout`."""

import re
from dataclasses import dataclass, field
from typing import Literal

_MAX_ADDRESS = 2000


@dataclass(eq=False, slots=True)
class Element:
    """One HTML element, compared by identity. It may overlap others; `layout` sorts that out."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    title: str = ""  # a quote's author, a spoiler's summary, a picture's name or a tag's keyword
    post: int | None = None  # the post that a quote is from
    bbcode: str = ""  # the tag that it was typed as

    @property
    def is_block(self) -> bool:
        return self.tag not in {"strong", "em", "u", "s", "a", "span", "code"}

    @property
    def mutes(self) -> bool:
        """Nothing inside a quote, spoiler, code or strike-through counts (C12)."""
        return self.tag in {"blockquote", "details", "span", "pre", "code", "s"}


@dataclass(slots=True)
class Step:
    kind: Literal["open", "close", "text", "line", "paragraph", "rule", "item", "part", "picture"]
    element: Element | None = None
    text: str = ""
    colour: str = ""  # of the text


def inline_spoiler() -> Element:
    return Element("span", {"class": "spoiler", "tabindex": "0"})


def link(address: str) -> Element:
    if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", address):
        address = f"https://{address}"
    return Element("a", {"href": address} if len(address) <= _MAX_ADDRESS else {})
