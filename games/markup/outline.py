"""Turns markdown-it's tokens into a flat list of steps, pairing BBCode tags, `~~` and `||`.

A marker goes in as the text that was typed, and becomes an opening or a closing step once
its partner turns up. One that never finds a partner is thus shown as it was typed.
"""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile

from markdown_it.token import Token

from games.markup import colours, tables
from games.markup.bbcode import Tag
from games.markup.elements import Element, Step, inline_spoiler, link
from games.markup.pictures import picture
from games.markup.shielding import restore

_STYLES = {"b": "strong", "vote": "strong", "unvote": "strong", "i": "em", "u": "u", "s": "s"}
_BLOCKS = {"quote": "blockquote", "spoiler": "details", "code": "pre", "list": "ul"}
_MAX_TITLE = 100


def outline(tokens: list[Token]) -> list[Step]:
    builder = _Outline()
    for token in tokens:
        builder.block(token)
    return builder.steps


class _Outline:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.nested: list[Element] = []
        self.tags: defaultdict[str, list[tuple[Step, Element, int]]] = defaultdict(list)
        self.toggles: defaultdict[str, list[Step]] = defaultdict(list)
        self.long_spoiler: Step | None = None
        self.line = 0
        self.colours: list[str] = []
        self.tables: list[list[tuple[Step, Tag]]] = []  # each open `[table]`, and its tags so far

    def block(self, token: Token) -> None:
        if token.type == "inline":
            self.inlines(token.children or [])
        elif token.type in {"fence", "code_block"}:
            self.wrap(_code(token), Element("pre"), Element("code"))
        elif token.type == "hr":
            self.steps.append(Step("rule"))
        elif token.type == "heading_open":
            # Not a real heading, which would enter the outline of the page around the post.
            self.steps.append(Step("paragraph", Element("p", {"class": "heading"})))
        elif token.type == "paragraph_open":
            self.steps.append(Step("paragraph", None if token.hidden else Element("p")))
        elif token.type not in {"heading_close", "paragraph_close"}:
            self.nest(token)

    def inlines(self, tokens: list[Token]) -> None:
        self.line += 1
        start = len(self.steps)
        for token in tokens:
            if token.nesting:
                self.nest(token)
            elif token.type == "tag":
                self.tag(token.meta["tag"])
            elif token.type == "toggle":
                self.toggle(token)
            elif token.type in {"softbreak", "hardbreak"}:
                self.line += 1
                self.steps.append(Step("line"))
            elif token.type == "code_inline":
                self.wrap(token.content, Element("code"))
            elif token.type == "address":
                self.wrap(token.content, link(restore(token.content)))
            elif token.type == "image":
                self.image(token)
            elif token.content:
                self.text(token.content)
        self.pair_leftovers(self.steps[start:])

    def image(self, token: Token) -> None:
        address = str(token.attrs["src"])
        description = restore("".join(part.content for part in token.children or []))
        if uploaded := picture(address, description):
            self.steps.append(Step("picture", uploaded))
        else:
            self.wrap(token.content or address, link(address))

    def text(self, text: str) -> Step:
        self.steps.append(Step("text", text=restore(text), colour="".join(self.colours[-1:])))
        return self.steps[-1]

    def wrap(self, text: str, *elements: Element) -> None:
        self.steps += [Step("open", element) for element in elements]
        self.text(text)
        self.steps += [Step("close", element) for element in elements]

    def nest(self, token: Token) -> None:
        if token.nesting < 0:
            self.steps.append(Step("close", self.nested.pop()))
            return
        element = link(str(token.attrs["href"])) if token.tag == "a" else Element(token.tag)
        if "start" in token.attrs:
            element.attributes["start"] = str(token.attrs["start"])
        if "style" in token.attrs:
            element.attributes["class"] = str(token.attrs["style"]).replace("text-align:", "align-")
        self.nested.append(element)
        self.steps.append(Step("open", element))

    def tag(self, tag: Tag) -> None:
        tag = replace(tag, arguments=restore(tag.arguments))
        if tag.name == "*":
            if not self.tags["list"]:
                self.text(tag.typed)
            elif not tag.closes:
                self.steps.append(Step("item", self.tags["list"][-1][1]))
        elif tag.name == "hr":
            if not tag.closes:
                self.line += 1
                self.steps += [Step("line"), Step("rule")]
        elif tag.name == "color":
            self.colour(tag)
        elif tag.name in tables.TAGS:
            self.table(tag)
        elif tag.name in _STYLES or tag.name in _BLOCKS or tag.name == "url":
            (self.close_tag if tag.closes else self.open_tag)(tag)

    def colour(self, tag: Tag) -> None:
        """It adds no step, so that it cannot change what the steps around it mean."""
        if not tag.closes:
            self.colours.append(colours.nearest(tag.value))
        elif self.colours:
            self.colours.pop()

    def table(self, tag: Tag) -> None:
        step = self.text(tag.typed)
        if tag.name == "table" and not tag.closes:
            self.tables.append([(step, tag)])
        elif self.tables and tag.name != "table":
            self.tables[-1].append((step, tag))
        elif self.tables:
            (opening, _tag), *parts = self.tables.pop()
            _pair(opening, step, Element("table", bbcode="table"))
            for part, typed in parts:
                # As in HTML, a row or a cell lasts until the next.
                part.kind = "line" if typed.closes else "part"
                part.element = Element(typed.name, bbcode=typed.name)

    def open_tag(self, tag: Tag) -> None:
        step = self.text(tag.typed)
        if tag.name in _BLOCKS:
            element = _block(tag)
            step.kind, step.element = "open", element  # Unclosed, it runs to the end (C12).
        elif tag.name == "url":
            element = link(tag.value) if tag.value else Element("a")
        else:
            element = Element(_STYLES[tag.name], bbcode=tag.name)
        self.tags[tag.name].append((step, element, self.line))

    def close_tag(self, tag: Tag) -> None:
        if not self.tags[tag.name]:
            self.text(tag.typed)
            return
        opening, element, line = self.tags[tag.name].pop()
        one_line = line == self.line and "\n" not in self.steps[-1].text
        if one_line and tag.name == "spoiler" and not element.title:
            element = inline_spoiler()
        elif one_line and tag.name == "code":
            element = Element("code")
        elif tag.name == "vote":
            element.title = "Vote: "  # The keywords that C10 reads, in every language.
        elif tag.name == "unvote":
            within = takewhile(lambda step: step is not opening, reversed(self.steps))
            element.title = "Unvote: " if any(step.text.strip() for step in within) else "Unvote"
        _pair(opening, self.text(tag.typed), element)

    def toggle(self, token: Token) -> None:
        step, waiting = self.text(token.content), self.toggles[token.tag]
        if waiting and not token.meta["opens"]:
            _pair(waiting.pop(), step, _toggled(token.tag))
        else:
            waiting.append(step)

    def pair_leftovers(self, paragraph: list[Step]) -> None:
        for name, waiting in self.toggles.items():
            for opening, closing in zip(waiting[::2], waiting[1::2], strict=False):
                _pair(opening, closing, _toggled(name))
        odd = self.toggles["spoiler"][-1] if len(self.toggles["spoiler"]) % 2 else None
        self.toggles.clear()
        # Bars span paragraphs only from the start of one to the end of another, so that
        # `a || b` twice in a post hides nothing.
        if odd and self.long_spoiler and odd is paragraph[-1]:
            _pair(
                self.long_spoiler, odd, Element("details", {"class": "spoiler"}, bbcode="spoiler")
            )
            self.long_spoiler = None
        elif odd and odd is paragraph[0]:
            self.long_spoiler = odd


def _code(token: Token) -> str:
    """Words on a fence's own line are kept, unless they can be the name of a language."""
    names_language = token.content and len(token.info.split()) <= 1
    code = token.content if names_language else f"{token.info.strip()}\n{token.content}"
    return code.removesuffix("\n")


def _block(tag: Tag) -> Element:
    element = Element(_BLOCKS[tag.name], title=tag.value[:_MAX_TITLE], bbcode=tag.name)
    if tag.name == "quote":
        element.post = tag.post
    elif tag.name == "spoiler":
        element.attributes["class"] = "spoiler"
    elif tag.name == "list" and tag.value:
        element.tag = "ol"
    return element


def _toggled(name: str) -> Element:
    return inline_spoiler() if name == "spoiler" else Element("s")


def _pair(opening: Step, closing: Step, element: Element) -> None:
    opening.kind, opening.element = "open", element
    closing.kind, closing.element = "close", element
