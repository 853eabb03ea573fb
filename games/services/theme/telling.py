"""Put a theme into the game thread, and take it back out after an undo."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.models import Post, Story
from games.selectors.play.event_texts import Line
from games.selectors.theme import reports, voice
from games.services.locking import LockedGame
from games.services.thread import new_posts


def _opening(locked: LockedGame) -> list[Line]:
    if found := voice.of(locked.game):
        html = render_to_string("games/theme/welcome.html", {"voice": found})
        return [reports.line(voice.WELCOME, html.strip())]
    return []


def post_the_opening(locked: LockedGame) -> None:
    """At the deal, ahead of every other post."""
    if lines := _opening(locked):
        new_posts.report(locked, locked.game.title, lines)


def amend_the_opening(locked: LockedGame, occasion: str) -> None:
    if post := locked.game.posts.filter(voice.OPENING_POST).first():
        gone = format_html("<p>{}</p>", _("The moderators have withdrawn this post."))
        lines = _opening(locked) or [reports.line(voice.WELCOME, gone)]
        post.html, post.source = new_posts.report_html(lines), lines[0].text
        post.plain = post.source
        new_posts.save_changed(locked, post)
    if occasion == Story.RULES:
        new_posts.notice(locked, _("The house rules have changed. They are on the rules page."))


def retract(locked: LockedGame, posts: Sequence[Post]) -> None:
    """Take the stories and characters out of void reports, since those deaths did not happen."""
    events = locked.game.events.filter(kind__in=reports.KINDS, void=True)
    for event in events:
        html = new_posts.report_html([Line(event.kind, (), event.text, html=event.html)]).strip()
        for post in posts:
            if html in post.html:
                post.html = post.html.replace(html, "", 1)
                lines = post.source.split("\n\n")
                post.plain = post.source = "\n\n".join(t for t in lines if t != event.text)
    events.delete()
