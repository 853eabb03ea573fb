"""Tell webhooks of each near deadline: once, and again if it has moved since."""

from collections.abc import Mapping
from datetime import timedelta

from games.selectors.clock import deadlines
from games.selectors.notices.chat import SLACK, told_games
from games.services.clock import heartbeat
from games.services.isolation import contained
from games.services.locking import LockedGame, lock
from games.services.notices import chat
from mafia_site.notifications.models import Occasion
from mafia_site.webhooks import hooks

SHORTEST_PHASE = timedelta(minutes=20)  # A shorter one's deadline came with the last report.


def send_due(near: Mapping[str, int]) -> None:
    """`near` is from `deadlines.near`. With nothing to tell, this only reads."""
    slugs = hooks.heard({occasion.partition("/")[0] for occasion in near})
    rows = (
        told_games().filter(slug__in=slugs).values_list("pk", "phase__opened_at", "phase__deadline")
    )
    ends = {game: end for game, opened, end in rows if end - opened >= SHORTEST_PHASE}
    keys = {_key(occasion): occasion for occasion, game in near.items() if game in ends}
    told = dict(Occasion.objects.filter(key__in=keys).values_list("key", "at"))
    for key, occasion in sorted(keys.items()):
        game_id = near[occasion]
        if key not in told or abs(told[key] - ends[game_id]) >= SLACK:
            if not heartbeat.is_fresh():
                return  # the deadline is about to move (C17)
            with contained(game_id, "was not told to a webhook"), lock(game_id) as locked:
                _of_the_deadline(locked, occasion)


def _key(occasion: str) -> str:
    """Names the `Occasion` whose time is the deadline that was last told."""
    return f"{occasion}/chat"


def _of_the_deadline(locked: LockedGame, occasion: str) -> None:
    if occasion not in deadlines.near(locked.now, game_id=locked.game.pk):
        return
    phase = locked.phase
    told, is_new = Occasion.objects.get_or_create(
        key=_key(occasion), defaults={"at": phase.deadline}
    )
    if is_new or abs(told.at - phase.deadline) >= SLACK:
        told.at = phase.deadline
        told.save()
        about = {"phase": [phase.serial, phase.stage], "deadline": phase.deadline.isoformat()}
        chat.tell(locked, "deadline", again=not is_new, **about)
