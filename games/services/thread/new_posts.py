"""Store posts, including the reports and notices that the site writes itself."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from games.markup.words import words
from games.models import ALL, THREAD, Post
from games.selectors.play.event_texts import Line
from games.selectors.thread import paging
from games.services.locking import LockedGame
from games.services.notices import chat


def _end(locked: LockedGame, channel: str) -> paging.End:
    return paging.ends(locked.game, [channel])[channel]


def _indexed(plain: str) -> str:
    return " ".join(words(plain))


def add_post(locked: LockedGame, channel: str, **fields: Any) -> Post:
    fields.setdefault("plain", fields["source"])
    end = _end(locked, channel)
    post = Post(
        game=locked.game,
        phase=locked.phase,
        channel=channel,
        number=end.last + 1,
        version=end.version + 1,
        at=locked.now,
        words=_indexed(fields["plain"]),
        **fields,
    )
    post.save()
    return post


def save_changed(locked: LockedGame, post: Post) -> None:
    post.version = _end(locked, post.channel).version + 1
    post.text_version = None
    post.words = _indexed(post.plain)
    post.save()


def report_html(lines: Sequence[Line]) -> str:
    return render_to_string("games/thread/report.html", {"lines": lines})


def report(locked: LockedGame, title: str, lines: Sequence[Line]) -> None:
    html = report_html(lines)
    source = "\n\n".join(line.text for line in lines)
    post = add_post(locked, THREAD, kind=Post.Kind.REPORT, title=title, source=source, html=html)
    chat.of_a_report(locked, post)
    locked.touch(ALL)


def notice_in(locked: LockedGame, channel: str, text: str) -> Post:
    """Post a notice in a private channel. The caller touches its readers."""
    html = format_html("<p>{}</p>", text)
    return add_post(locked, channel, kind=Post.Kind.NOTICE, source=text, html=html)


def notice(locked: LockedGame, text: str, *, deadline: datetime | None = None) -> None:
    """Post a notice in the game thread. Each reader sees `deadline` in their own time zone."""
    html = format_html("<p>{}</p>", text)
    if deadline:
        moment = timezone.localtime(deadline, timezone.get_fixed_timezone(0))
        stamp = f"{date_format(moment, 'D j M, H:i')} UTC"
        html = format_html(
            '<p>{} <time datetime="{}" data-local>{}</time>.</p>', text, moment.isoformat(), stamp
        )
        text = f"{text} {stamp}."
    add_post(locked, THREAD, kind=Post.Kind.NOTICE, source=text, html=html)
    locked.touch(ALL)
