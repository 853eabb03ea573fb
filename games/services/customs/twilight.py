"""Twilight: a set time after the day's vote is decided, with the thread and day orders open."""

from django.utils.translation import gettext as _

from games import engine
from games.models import Entry, Phase
from games.selectors.clock import game_time
from games.services import saving
from games.services.customs import count_posts
from games.services.locking import LockedGame
from games.services.thread import new_posts


def is_next(locked: LockedGame) -> bool:
    phase = locked.phase
    is_day = phase.kind == "day" and phase.status == Phase.Status.OPEN and not phase.stage
    return is_day and locked.game.twilight_length is not None


def begin(locked: LockedGame) -> None:
    game, phase = locked.game, locked.phase
    assert game.twilight_length is not None
    count_posts.post_if_new(locked)
    _rule(locked, engine.DecideVote(decided=True))
    phase.stage = Phase.Stage.TWILIGHT
    phase.deadline = phase.due_at = game_time.schedule(game).after(locked.now, game.twilight_length)
    phase.save()
    phase.ready_marks.filter(seat__is_bot=False).delete()
    text = _("Twilight: the votes are final. You can still post and give day orders until")
    new_posts.notice(locked, text, deadline=phase.deadline)


def lift(locked: LockedGame) -> None:
    """Open the vote again, for a day whose orders a moderator has unlocked after an undo."""
    if locked.phase.stage == Phase.Stage.TWILIGHT:
        locked.phase.stage = ""
        locked.phase.save(update_fields=["stage"])
        _rule(locked, engine.DecideVote(decided=False))


def _rule(locked: LockedGame, ruling: engine.DecideVote) -> None:
    step = engine.apply_ruling(locked.game.state, ruling, locked.game.dice)
    saving.commit(locked, Entry.Kind.RULING, ruling, step)
