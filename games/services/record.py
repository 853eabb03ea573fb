"""Append to a game's record: what was done, and what each audience was told of it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games import engine, serialising
from games.models import ALL, TALK, Entry, Event, Phase
from games.selectors.play.event_texts import Line
from games.services import limits
from games.services.locking import Declined, LockedGame
from mafia_site import sql


def append(
    locked: LockedGame, kind: Entry.Kind, act: engine.Move | engine.Ruling | None = None
) -> None:
    entry = Entry(
        game=locked.game,
        phase=locked.phase,
        kind=kind,
        act=serialising.dump_act(act) if act else None,
        user=locked.user,
        at=locked.now,
    )
    entry.save()


def tell(locked: LockedGame, told: Sequence[Line], *, at_close: bool = False) -> None:
    Event.objects.bulk_create(
        Event(
            game=locked.game,
            phase=locked.phase,
            audience=audience,
            kind=line.kind,
            data=line.data,
            text=line.text,
            html=line.html,
            at_close=at_close,
        )
        for line in told
        if line.is_kept
        for audience in line.audiences
    )
    for line in told:
        is_posted_vote = line.kind == "ballot" and line.audiences == (ALL,)
        locked.touch(*((TALK,) if is_posted_vote else line.audiences))


def require_orders_open(locked: LockedGame) -> None:
    if locked.phase.is_pregame:
        raise Declined(_("Orders and votes open when the pregame ends."))
    if locked.phase.orders_locked:
        raise Declined(_("This phase was reopened with its orders and votes locked."))


def attempt(locked: LockedGame, move: engine.Move) -> engine.Step:
    """Work out what a move would do, without storing it. Raises `Declined` if it is illegal."""
    try:
        return engine.submit(locked.game.state, move, locked.game.dice)
    except engine.Refused as refused:
        raise Declined(locked.narrator.refusal(refused.refusal)) from None


def require_unhurried(locked: LockedGame) -> None:
    if locked.user:
        used = """SELECT COUNT(CASE WHEN at > %(minute_ago)s THEN 1 END), COUNT(*)
            FROM games_entry WHERE user_id = %(user)s AND at > %(day_ago)s AND at <= %(now)s"""
        [(this_minute, today)] = sql.rows(used, {"user": locked.user.pk, **limits.moments()})
        limits.MOVES_A_MINUTE.require_below(this_minute)
        limits.MOVES_A_DAY.require_below(today)


def mark_published(locked: LockedGame) -> None:
    phase = locked.phase
    phase.status, phase.published_at, phase.due_at = Phase.Status.PUBLISHED, locked.now, None
    phase.save(update_fields=["status", "published_at", "due_at", "closing_state"])


def end_now(locked: LockedGame) -> None:
    """Bring the deadline to this moment, for the sweep or `sweep.advance` to act on."""
    phase = locked.phase
    phase.status, phase.remaining = Phase.Status.OPEN, None
    phase.deadline = phase.due_at = locked.now
    phase.save(update_fields=["status", "remaining", "deadline", "due_at"])
    locked.touch(ALL)
