"""What must hold of every reply that the secrecy test gets, whoever asked."""

import html
import json
import re

ADDRESSES = re.compile(r'\s(?:href|src|action|formaction|hx-get|hx-post|hx-push-url)="([^"]*)"')
TITLE = re.compile(r"<head>.*?<title>(.*?)</title>", re.S)
REDIRECTS = ("Location", "HX-Redirect", "HX-Location", "HX-Push-Url", "Content-Disposition")
PUBLIC = re.compile(r"/avatars/|^/manifest|^/site/(accent|icons)/")
SITE_NAME = re.compile(r"· Mafia\s*$")


def telling_words(setup):
    """Finds the name or id of any role, team or channel."""
    named = {**setup.roles, **setup.overlays, **setup.teams, **setup.channels}
    words = [*named, *(each.name for each in named.values()), "graveyard"]
    return re.compile(rf"(?<![a-z0-9])(?:{'|'.join(map(re.escape, words))})(?![a-z0-9])", re.I)


def broken(reply, scene):
    if reply.status >= 500 and reply.address != "/healthz":
        yield f"answers {reply.status}"
    if reply.method == "GET" and reply.writes:
        yield f"a GET writes: {reply.writes[0][:80]}"
    is_public = PUBLIC.search(reply.address) or scene.pictures[0] in reply.address
    if "no-store" not in reply.headers.get("Cache-Control", "") and not is_public:
        yield "may be stored by a cache"
    if reply.address.startswith(scene.url) and not scene.game.is_over:
        yield from _named(reply, scene)


def told_by(log, scene):
    """A line of the log names no game, member or role, even one that both games share."""
    names = [scene.slug, *scene.game.names.values()]
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
    for line in log:
        entry = json.loads(line)
        error = entry.get("traceback", "").rpartition("\n")[2]  # above it is only our own code
        said = f"{entry['message']} {error}"
        if found := named.search(said) or scene.forbidden_words.search(said):
            yield f"“{found[0]}” is in the log: {said}"


def _named(reply, scene):
    places = [SITE_NAME.sub("", title) for title in TITLE.findall(reply.body)]
    places += [reply.headers.get(name, "") for name in REDIRECTS]
    places += [each for each in ADDRESSES.findall(reply.body) if not each.startswith("/static/")]
    for place in set(places):
        # Every one of the dead is offered the way in, so asking for it tells nothing.
        if found := scene.forbidden_words.search(html.unescape(place).replace("/graveyard/", "")):
            yield f"“{found[0]}” is in the address or title {place.strip()!r}"
