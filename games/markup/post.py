"""Reading a post."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from games.markup import ballots, limits
from games.markup.bbcode import TAG
from games.markup.elements import Step
from games.markup.layout import Layout
from games.markup.mentions import Directory
from games.markup.outline import outline
from games.markup.shielding import shield
from games.markup.syntax import tokenize
from games.markup.targets import Roster, Trouble
from mafia_site.names import fold


@dataclass(frozen=True, slots=True)
class Parsed:
    source: str
    html: str
    plain: str  # the author's own words, without quotes
    option: str | None = None  # a seat, NO_ELIMINATION or ABSTAIN
    trouble: Trouble | None = None  # the last ballot's target is missing, unknown or ambiguous
    unbolded: bool = False  # there is no ballot, but something that was perhaps meant as one
    mentions: tuple[str, ...] = ()  # seats, each once
    pictures: tuple[str, ...] = ()  # the names of the uploads that it shows


def parse(text: str, names: Mapping[str, str], *, votes: bool = True, album: str = "") -> Parsed:
    """Render a post and read its ballot. `names` gives the name of every seat, living or dead.

    `album` is the address under which the game's pictures are served.
    """
    source = clean(text)
    if len(source) > limits.MAX_LENGTH:
        raise limits.too_long(len(source))
    layout = lay_out(source, names, album)
    if len(layout.pictures) > limits.MAX_PICTURES:
        raise limits.too_many_pictures()
    if layout.is_blank or not fold(source):
        if not fold(TAG.sub("", source)):
            raise limits.empty()
        layout = Layout([Step("text", text=source.strip())])  # A lone "+" is a reply, not a list.
    mentions, pictures = tuple(dict.fromkeys(layout.mentions)), tuple(layout.pictures)
    parsed = Parsed(source, "", own_words(layout), mentions=mentions, pictures=pictures)
    if not votes:
        return replace(parsed, html=layout.html(None))
    roster = Roster(names)
    for bold in reversed(layout.bolds.values()):
        read = ballots.read_vote_tag if bold.is_vote_tag else ballots.read_ballot
        option, trouble = ballots.outcome(read("".join(bold.pieces), roster), roster)
        if option is not None or trouble:
            html = layout.html(None if trouble else bold)
            return replace(parsed, html=html, option=option, trouble=trouble)
    unbolded = ballots.looks_like_a_vote("".join(layout.live_words), roster)
    return replace(parsed, html=layout.html(None), unbolded=unbolded)


def clean(text: str) -> str:
    text = re.sub("[\0\ufeff\ud800-\udfff]", "", text)
    return re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text)


def lay_out(source: str, names: Mapping[str, str] | None = None, album: str = "") -> Layout:
    steps = outline(tokenize(shield(source, names or {})))
    return Layout(steps, Directory(names) if names and re.search("[@＠]", source) else None, album)


def own_words(layout: Layout) -> str:
    return re.sub(r"\n+", "\n", "".join(layout.own_words)).strip()
