"""A finished game as one HTML file to read offline, a piece at a time."""

import re
from collections.abc import Iterator
from html import escape, unescape
from urllib.parse import urljoin

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.access import Viewer
from games.selectors.afterwards import chapters, export
from games.selectors.hosting import summary
from games.selectors.moderating import log
from games.selectors.play import people
from games.selectors.theme import characters

# A post's HTML is sanitised, so a "<" can only open a tag.
ADDRESS = re.compile(r'(<(?:a|img)\b[^>]*?\s(?:href|src)=")(?!https?:|mailto:)([^"]*)')
QUOTED_POST = re.compile(r"posts/(\d+)/")


def _portable(html: str, prefix: str, base: str) -> str:
    """Point each quote's link at its post in this file, and other relative links at the site."""

    def mend(found: re.Match[str]) -> str:
        if quoted := QUOTED_POST.fullmatch(found[2]):
            return f"{found[1]}#{prefix}-{quoted[1]}"
        return found[1] + escape(urljoin(base, unescape(found[2])))

    return ADDRESS.sub(mend, html)


def _post(post: export.Json, prefix: str, base: str, phases: dict[int, str]) -> str:
    anchor = f"{prefix}-{post['number']}"
    name = escape(post["author"] or post["title"])
    undone = f" · {escape(_('Undone'))}" if post["void"] else ""
    if post["hidden"]:
        body = f"<p><em>{escape(_('A moderator has hidden this post.'))}</em></p>"
    else:
        body = _portable(post["html"], prefix, base)
    for emoji, reactors in post["reactions"].items():
        names = ", ".join(f"<bdi>{escape(each['name'])}</bdi>" for each in reactors)
        body += f"<p><small>{emoji} {names}</small></p>"
    return (
        f'<article id="{anchor}" class="by-{post["kind"]}"><header><b><bdi>{name}</bdi></b> '
        f'<a href="#{anchor}">{phases[post["phase"]]} · {post["at"]:%Y-%m-%d %H:%M} UTC'
        f" · #{post['number']}{undone}</a></header>{body}</article>\n"
    )


def document(viewer: Viewer, site: str) -> Iterator[str]:
    game, channels = viewer.game, export.channels(viewer)
    head = render_to_string(
        "games/afterwards/transcript.html",
        {
            "game": summary.summary(game),
            "players": people.players(viewer),
            "characters": characters.who_was_who(viewer),
            "chapters": chapters.chapters(viewer),
            "acts": log.acts(viewer)[::-1],
            "channels": [channel.name for channel in channels],
            "secret": game.secret,
            "secret_hash": game.secret_hash,
        },
    )
    album = characters.album(game)
    yield head.replace(f'src="{album}', f'src="{escape(urljoin(site, album))}')
    played = game.phases.defer("opening_state", "closing_state")
    phases = {phase.serial: escape(viewer.narrator.phase(phase.turn)) for phase in played}
    for index, channel in enumerate(channels, start=1):
        prefix, base = f"channel-{index}", urljoin(site, channel.url)
        yield f'<h2 id="{prefix}">{escape(channel.name)}</h2>\n'
        is_empty = True
        for batch in export.posts(viewer, channel):
            is_empty = False
            yield "".join(_post(post, prefix, base, phases) for post in batch)
        if is_empty:
            yield f"<p>{escape(_('Nobody wrote here.'))}</p>\n"
    yield "</body>\n</html>\n"
