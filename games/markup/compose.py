"""The text that the site's buttons write for a player. Each is read back before it is given."""

import re
from collections import Counter
from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.engine.state.moves import ABSTAIN, NO_ELIMINATION
from games.markup.bbcode import TAG, Tag
from games.markup.limits import PostError
from games.markup.post import clean, lay_out, own_words, parse
from games.markup.shielding import MARKUP, literals, outside_code
from games.markup.votes.targets import Voting
from games.markup.votes.vocabulary import Vocabulary

_MARKUP = re.compile(f"[{re.escape(MARKUP)}]")
_ANGLE_QUOTE = re.compile(r"^ {0,3}>.*(?:\n.*\S.*)*\n?", re.MULTILINE)


def vote_text(option: str, names: Mapping[str, str], keyword: str = "vote") -> str:
    """A post that casts this ballot, as plainly as the game's names allow."""
    if option == ABSTAIN:
        return "**unvote**"
    name = "no one" if option == NO_ELIMINATION else names[option]
    spelt_out = "".join(f"&#{ord(char)};" for char in name)
    for text in (
        f"**{keyword} {escaped(name)}**",
        f"**{keyword}: {escaped(name)}**",
        f"[vote]{escaped(name)}[/vote]",
        f"[vote]{spelt_out}[/vote]",
    ):
        if parse(text, names).option == option:
            return text
    raise ValueError(f"No vote can name {name!r}: it is not a name, or two seats share it.")


def order_text(word: str, option: str, names: Mapping[str, str]) -> str:
    """A post that gives the order with this word on a seat, or with ABSTAIN withdraws it."""
    if option == ABSTAIN:
        return f"**un{word}**"
    voting = Voting(Vocabulary(orders=((word, word),)))
    spelt_out = "".join(f"&#{ord(char)};" for char in names[option])
    for name in (escaped(names[option]), spelt_out):
        for text in (f"**{word} {name}**", f"[b]{word}: {name}[/b]"):
            if parse(text, names, votes=False, voting=voting).orders == ((word, option),):
                return text
    raise ValueError(f"No order can name {names[option]!r}.")


def quote(name: str, number: int, source: str) -> str:
    """A post as a quote for the composer, without the quotes that it holds itself."""
    opening = _opening(name, number)
    body = _without_quotes(clean(source)) or "…"
    text = f"{opening}{body}{_closers(body)}\n[/quote]\n\n"
    if _stays_inside(text) and not any(tag.name == "quote" for tag in _tags(body)):
        return text
    # Markup too tangled to carry over is quoted as the characters that were typed.
    return quote_words(name, number, body)


def quote_words(name: str, number: int, words: str) -> str:
    """Words picked out of a post as it is shown. Whatever looks like markup in them stays text."""
    typed = "\n".join(escaped(line.strip()) for line in clean(words).strip().splitlines())
    text = f"{_opening(name, number)}{typed}\n[/quote]\n\n"
    return text if _stays_inside(text) else f"{_opening(name, number)}{typed}\n\n[/quote]\n\n"


def picture_text(name: str, description: str = "") -> str:
    described = escaped(" ".join(clean(description).split())) or _("Picture")
    return f"![{described}](picture:{name})"


def _opening(name: str, number: int) -> str:
    author = re.sub(r'["“”&\[\]`|\\]', lambda found: f"&#{ord(found[0])};", name)
    return f'[quote="{author}" post={number}]\n'


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _tags(text: str) -> list[Tag]:
    return [Tag.of(found) for found in TAG.finditer(text)]


def _without_quotes(text: str) -> str:
    kept, depth, start = [], 0, 0
    for found in TAG.finditer(outside_code(text)):
        tag = Tag.of(found)
        if tag.name != "quote":
            continue
        if depth == 0:
            kept += [text[start : found.start()], escaped(tag.typed) if tag.closes else "\n"]
        depth = max(0, depth + (-1 if tag.closes else 1))
        start = found.end()
    text = "".join(kept) + ("" if depth else text[start:])
    for found in reversed(list(_ANGLE_QUOTE.finditer(outside_code(text)))):
        text = text[: found.start()] + text[found.end() :]
    return text.lstrip("\n").rstrip()


def _closers(body: str) -> str:
    """What shuts the code, spoilers, lists and colours that the text leaves open."""
    closers = ""
    for found in literals(body):
        if found["open"] and not found["close"]:
            closers = "[/code]"
        elif found["fence"] and not found["shut"]:
            closers = "\n" + found["fence"]
    opened: Counter[str] = Counter()
    for tag in _tags(outside_code(body)):
        opened[tag.name] = max(0, opened[tag.name] + (-1 if tag.closes else 1))
    shut = ("list", "spoiler", "color")
    return closers + "".join(f"\n[/{name}]" * opened[name] for name in shut)


def _stays_inside(text: str) -> bool:
    try:
        layout = lay_out(text + "reply")
    except PostError:
        return False
    return own_words(layout) == "reply" and layout.html().endswith("</blockquote><p>reply</p>")
