import hashlib
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.access import Channel
from games.forms.fields import new_token
from games.models.side_channels import WHISPER
from games.narration.mechanics.rows import Row
from games.selectors.afterwards import awards, scores
from games.selectors.play.order_sheet import Picker
from games.selectors.play.people import Face
from games.selectors.thread.paging import Tab
from mafia_site.accounts.models import User
from mafia_site.accounts.templatetags.avatars import avatar_html

register = template.Library()
STORED_TIME = re.compile(r'<time datetime="([^"]+)" data-local>[^<]*</time>')
TOKENS = re.compile(r'name="(?:csrfmiddlewaretoken|form_token)" value="[^"]*"')


@register.simple_block_tag
def panel(content: str, name: str, *, public: bool = False) -> SafeString:
    """Wrap a part of a page that live updates replace whenever its content's hash changes.

    "Cover my role" hides the whole panel, unless it is `public` and puts the class `secret` on its
    own secrets.
    """
    stamp = hashlib.sha256(TOKENS.sub("", content).encode()).hexdigest()[:12]
    return format_html(
        '<div id="{}" data-stamp="{}" hx-swap-oob="true"{}>{}</div>',
        name,
        stamp,
        "" if public else SafeString(' class="secret"'),
        content,
    )


@register.filter
def labelled(rows: Iterable[Row]) -> SafeString:
    """Rows that share a label are shown under one. A row without a label is a paragraph."""
    parts = []
    for label, group in groupby(rows, lambda row: row.label):
        lines = format_html_join(
            "", "<dd>{}</dd> " if label else "<p>{}</p> ", ([r.text] for r in group)
        )
        parts.append([format_html("<dl><dt>{}</dt> {}</dl>", label, lines) if label else lines])
    return format_html('<div class="labelled">{}</div>', format_html_join("", "{}", parts))


@register.simple_tag
def form_token() -> SafeString:
    return format_html('<input type="hidden" name="form_token" value="{}">', new_token())


@register.simple_tag
@lru_cache(maxsize=2048)
def person(face: Face, size: str = "s") -> SafeString:
    picture = avatar_html(face.name, face.avatar_url, size)
    return format_html('<span class="person">{}<bdi>{}</bdi></span>', picture, face.name)


@register.simple_tag
def candidates(picker: Picker, place: int) -> SafeString:
    """The choices for one of an order's targets. A template's loop takes ten times as long."""
    is_single = picker.count == 1
    return SafeString(
        "".join(
            _candidate(each, place, is_single, each.key in picker.picked)
            for each in picker.candidates
        )
    )


@lru_cache(maxsize=2048)
def _candidate(face: Face, place: int, is_single: bool, is_picked: bool) -> SafeString:
    return format_html(
        '<label><input type="{}" name="targets-{}" value="{}"{}{}>{}</label>',
        "radio" if is_single else "checkbox",
        place,
        face.key,
        " required" * is_single,
        " checked" * is_picked,
        person(face),
    )


@register.simple_tag
def moment(at: datetime, style: str = "D j M, H:i") -> SafeString:
    shown = date_format(timezone.localtime(at), style)
    return format_html('<time datetime="{}">{}</time>', at.isoformat(timespec="seconds"), shown)


@register.filter
def in_own_zone(notice: SafeString) -> SafeString:
    """Rewrite the UTC deadline stored in a notice in the reader's time zone."""
    return SafeString(
        STORED_TIME.sub(lambda at: moment(datetime.fromisoformat(at[1]), "D j M, H:i T"), notice)
    )


@register.simple_tag
def countdown(to: datetime) -> SafeString:
    """An empty countdown for the browser's script to fill. Pages also show the deadline itself."""
    return format_html(
        '<strong data-countdown="{}" data-left="{}" data-over="{}"></strong>',
        to.isoformat(),
        _("%s left"),
        _("Time is up"),
    )


@register.filter
def odds(chance: Fraction) -> str:
    return _("Certain") if chance == 1 else f"{chance} ({float(chance):.0%})"


@register.simple_tag
def record_of(member: User) -> scores.Record:
    return scores.record(member)


@register.simple_tag
def awards_of(member: User) -> list[awards.Honour]:
    return awards.won_by(member)


@register.simple_tag
def tab_rack(tabs: Sequence[Tab], current: Channel) -> dict[str, object]:
    """Fold the whispers away once there are several: a moderator may have a hundred."""
    whispers = [tab for tab in tabs if tab.channel.kind == WHISPER]
    folded = [tab for tab in whispers if tab.channel.key != current.key and whispers[2:]]
    shown = [tab for tab in tabs if tab not in folded]
    return {"shown": shown, "folded": folded, "unread": sum(tab.unread for tab in folded)}
