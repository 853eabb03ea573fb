"""Initial values for the hosting form."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from games import serialising, setups
from games.access import Viewer
from games.models import Game, Series
from mafia_site.accounts.models import User

SIGNUP_TIME = timedelta(days=3)
STORED = (
    *("title", "description", "visibility", "host_plays", "series", "anonymous"),
    *("size", "cast_plan", "switches", "options", "signups_close_at", "starts_when_full"),
    *("day_length", "night_length", "review_hold", "deadline_time", "weekends_off", "time_zone"),
    *("post_limit", "prod_after", "allows_edits", "vote_words", "unvote_words", "nobody_words"),
    *("pregame_length", "confirmations", "twilight_length", "post_minimum", "limit_lifts"),
    *("count_after_posts", "count_after", "allows_wills", "allows_whispers", "allows_pairs"),
    *("bans_reactions", "spectators"),
)


def series_of(user: User) -> QuerySet[Series]:
    """The series that a member may add a game to: any that they began, moderated or played in."""
    mine = Q(owner=user) | Q(games__moderators__user=user)
    mine |= Q(games__status=Game.Status.ENDED, games__seats__tenures__user=user)
    return Series.objects.filter(mine).distinct().order_by("name")


def usual_close() -> datetime:
    return (timezone.now() + SIGNUP_TIME).replace(minute=0, second=0)


def defaults(definition: setups.Definition, cast: str = "") -> dict[str, Any]:
    table = definition.build().table
    key = cast if cast in definition.casts else next(iter(definition.casts))
    plan = definition.casts[key]
    return {
        "cast_plan": key,
        "size": plan.default_players,
        "options": sorted(definition.options),
        "forbidden_phrases": "\n".join(table.forbidden_phrases),
        "day_length": timedelta(hours=table.day_hours),
        "night_length": timedelta(hours=table.night_hours),
        "signups_close_at": usual_close(),
        "time_zone": timezone.get_current_timezone_name(),
    }


def current(viewer: Viewer) -> dict[str, Any]:
    assert viewer.hosts or viewer.moderates
    game = viewer.game
    plan = game.definition.casts[game.cast_plan]
    fewest = plan.min_players
    found = {field: getattr(game, field) for field in STORED}
    # The cast's own switches come and go with it.
    found["switches"] = [key for key in game.switches if key not in plan.switches]
    if game.signup_length:
        found["signups_close_at"] = timezone.now() + game.signup_length
    if game.edited_cast is not None:
        found["castings"] = serialising.load_cast(game.edited_cast).seats
    return {
        **found,
        "minimum": game.minimum if game.edited_cast is None and game.minimum > fewest else None,
        "forbidden_phrases": "\n".join(game.forbidden_phrases),
    }
