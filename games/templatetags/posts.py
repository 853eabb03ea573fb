from collections.abc import Iterable
from typing import NamedTuple

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.access import Channel
from games.selectors.play.game_page import Frame
from games.selectors.thread.posts import Shown
from games.selectors.thread.reactions import EMOJI
from mafia_site.templatetags.kept import drawer

register = template.Library()


class Reader(NamedTuple):
    """Everything that a post's links depend on. Readers with equal values share cached HTML."""

    suffix: str
    also: str
    borrowed: bool
    moderates: bool
    is_live: bool  # on the game page, which polls for posts and has the form for reactions
    is_over: bool
    may_quote: bool
    may_react: bool
    may_flag: bool
    may_bookmark: bool
    signed_in: bool


def _reader(frame: Frame, channel: Channel, *, live: bool, bookmarks: bool = True) -> Reader:
    # These outlast the phase, as a drawn post does. CSS hides what a closed composer rules out.
    is_at_table = frame.moderates or frame.audience.isdigit()
    is_guest = frame.signed_in and (frame.game.is_over if channel.is_thread else channel.can_post)
    return Reader(
        frame.suffix,
        frame.also,
        frame.borrowed,
        frame.moderates,
        is_live=live,
        is_over=frame.game.is_over,
        may_quote=is_at_table or is_guest,
        may_react=(is_at_table or is_guest) and not frame.borrowed,
        may_flag=is_at_table and frame.takes_flags,
        may_bookmark=frame.signed_in and bookmarks,
        signed_in=frame.signed_in,
    )


def _nodes(context: template.Context, name: str) -> template.NodeList:
    assert context.template is not None
    return context.template.engine.get_template(f"games/thread/{name}.html").nodelist


@register.simple_tag(takes_context=True)
def posts(
    context: template.Context,
    shown: Iterable[Shown],
    channel: Channel,
    *,
    unread: int | None = None,
    anchored: bool = True,
    replacing: bool = False,
    bookmarks: bool = True,
    live: bool = False,
) -> SafeString:
    """Draw a list of posts. With `bookmarks`, the page must include thread/tools.html."""
    reader = _reader(context["frame"], channel, live=live, bookmarks=bookmarks)
    draw, nodes = drawer(context), _nodes(context, "post")
    alike = {"base": channel.url, "reader": reader, "anchored": anchored, "replacing": replacing}
    place, parts = (channel.url, reader, replacing), list[str]()
    for post in shown:
        if post.number == unread and parts:
            parts.append(format_html('<p id="unread" class="unread-line">{}</p>', _("New")))
        slot = (place, post.number, post.is_mine, post.bookmarked, post.own_reactions, post.member)
        parts.append(draw(slot, nodes, {"post": post, **alike}))
    return SafeString("".join(parts))


@register.simple_tag(takes_context=True)
def new_reactions(
    context: template.Context, shown: Iterable[Shown], channel: Channel
) -> SafeString:
    """Replace only these posts' reactions, so that an open spoiler or a selection stays."""
    reader = _reader(context["frame"], channel, live=True)
    draw, nodes = drawer(context), _nodes(context, "reactions")
    alike = {"base": channel.url, "reader": reader, "alone": True}
    parts = (
        draw((channel.url, reader, post.number, post.own_reactions), nodes, {"post": post, **alike})
        for post in shown
    )
    return SafeString("".join(parts))


@register.simple_tag
def reaction_set() -> tuple[str, ...]:
    return EMOJI
