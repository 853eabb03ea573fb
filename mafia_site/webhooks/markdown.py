"""Write a note in Discord's Markdown, so that nothing in its text can ping, link or format."""

import re

from mafia_site.webhooks.notes import Note

MOST = 2000  # Discord counts code points, as `len` does.
MOST_IN_A_LABEL = 400
# Controls, halves of surrogate pairs, and the marks that turn the following text around.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
# A stop or a colon is harmless where it ends a word, unless it could number a list.
_MARKS = re.compile(r"[\\*_~`|<>#\[\]()@/+-]|[.:](?=\S)|(?<=\d)\.")


def escape(text: str) -> str:
    """One line that Discord shows as it is written."""
    line = " ".join(_UNSEEN.sub("", " ".join(text.split())).split())
    # Discord looks for mentions before it reads backslashes, so a zero-width space breaks them.
    return _MARKS.sub(r"\\\g<0>", line).replace("@", "@\u200b")


def content(note: Note, site: str) -> str:
    """The title, as many of the lines as fit, the deadline, and a link if `site` is known."""
    head, foot = f"**{_cut(escape(note.title), MOST_IN_A_LABEL)}**", []
    if note.deadline:
        label, moment = _cut(escape(note.deadline[0]), MOST_IN_A_LABEL), note.deadline[1]
        # Each reader sees these in their own time zone, and the second counts down.
        foot.append(f"{label} <t:{moment.timestamp():.0f}:f> (<t:{moment.timestamp():.0f}:R>).")
    if site:
        foot.append(site + note.path)
    room = MOST - len("\n".join([head, "", *foot]))
    body = _cut("\n".join(filter(None, map(escape, note.lines))), room)
    return "\n".join(filter(None, [head, body, *foot]))


def _cut(escaped: str, most: int) -> str:
    if len(escaped) <= most:
        return escaped
    kept = escaped[: most - 1]
    is_in_an_escape = (len(kept) - len(kept.rstrip("\\"))) % 2
    return f"{kept[: len(kept) - is_in_an_escape]}…"
