"""BBCode tags, one at a time. `outline` pairs them."""

import html
import re
from dataclasses import dataclass

_ALIASES = {
    "v": "vote",
    "uv": "unvote",
    "unv": "unvote",
    "strike": "s",
    "spoilers": "spoiler",
    "colour": "color",
}
# For patterns that look for a vote in the text as it was typed, and must see past its colour.
COLOUR_TAG = r"\[ ?/?colou?r ?(?:=[^\]\n]{0,40})?\]"
TAG = re.compile(
    r"""\[\ ?(?P<slash>/?)
    (?P<name>[biusv*]|vote|unvote|unv|uv|strike|quote|spoilers?|code|url|img|list
        |colou?r|size|font|center|t[rdh]|(?<=/)table|(?:table|hr)(?!\]\())  # not a link's text
    (?P<arguments>(?=\ ?=|\ \w{1,12}=)(?:\ ?\w{0,12}=\ ?"[^"\n]{0,200}")?[^\]\n]{0,1000})?
    \ ?\]""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_VALUE = re.compile(
    r"""\s*(?:author|name|title)?=\s*(?:["“](.*?)["”](?=\s|$)|'(.*?)'(?=\s|$)|(.*?)(?=\ \w+=|$))"""
)
_POST = re.compile(r"""\spost=["']?([0-9]{1,9})\b""")


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    closes: bool
    arguments: str
    typed: str

    @classmethod
    def of(cls, match: re.Match[str]) -> "Tag":
        name = match["name"].lower()
        return cls(
            _ALIASES.get(name, name), bool(match["slash"]), match["arguments"] or "", match[0]
        )

    @property
    def value(self) -> str:
        """What follows the `=`: a quote's author, a spoiler's title, a link's address."""
        found = _VALUE.match(self.arguments)
        value = (found[1] or found[2] or found[3] or "").strip() if found else ""
        # Only whole entities: `html.unescape` alone would also eat the `&copy=` of an address.
        return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), value)

    @property
    def post(self) -> int | None:
        found = _VALUE.match(self.arguments)
        number = _POST.search(self.arguments, found.end() if found else 0)
        return int(number[1]) if number else None
