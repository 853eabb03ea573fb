"""The opening post and the house rules, which anyone who can see the game may read."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils.safestring import SafeString

from games.models import THREAD, Game, Post, Story

WELCOME = "welcome"  # the kind of the opening post's one line
OPENING_POST = Q(channel=THREAD, number=1, kind=Post.Kind.REPORT, html__contains=f"line-{WELCOME}")


@dataclass(frozen=True)
class Voice:
    opening: SafeString
    rules: SafeString


def of(game: Game) -> Voice | None:
    if not game.is_themed:
        return None
    public = game.stories.filter(occasion__in=[Story.OPENING, Story.RULES])
    if not (html := dict(public.values_list("occasion", "html"))):
        return None
    return Voice(SafeString(html.get(Story.OPENING, "")), SafeString(html.get(Story.RULES, "")))
