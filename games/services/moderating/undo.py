"""Void the last close, and reopen that phase."""

from datetime import timedelta

from django.db.models import Q
from django.utils.translation import gettext as _

from games import engine, serialising
from games.access import Viewer
from games.models import Entry, LogLine, Phase, Post, QueueItem
from games.services import record
from games.services.clock import clock_plans
from games.services.customs import twilight
from games.services.locking import LockedGame
from games.services.moderating import log, queue
from games.services.notices import chat, notifying
from games.services.play import orders
from games.services.theme import telling
from games.services.thread import new_posts


def undo(viewer: Viewer, reason: str, *, unlock: bool, time: timedelta | None, seen: str) -> None:
    """The phase comes back paused with `time` on its clock, and with the same dice.

    In a review hold, the last close is that of the phase being held.
    """
    with log.moderating(viewer, seen) as locked:
        game, published = locked.game, locked.phase.status != Phase.Status.REVIEW
        plan = clock_plans.undo(game, locked.now, time)
        reopened = plan.phase
        if published:
            _go_back(locked, reopened)
            chat.of_an_undo(locked)
        reopened.status, reopened.remaining = Phase.Status.PAUSED, plan.timer.remaining
        reopened.published_at = reopened.closing_state = reopened.due_at = None
        reopened.orders_locked = not unlock
        reopened.save()
        reopened.ready_marks.all().delete()
        if unlock:
            twilight.lift(locked)

        text = _("The close of %(phase)s is undone.") % {
            "phase": locked.narrator.phase(reopened.turn)
        }
        log.write(locked, LogLine.Kind.RULING, text, reason)
        void = [_("Its report and results are void.")] if published else []
        locks = _("Orders can be changed once it resumes.") if unlock else _("Orders stay locked.")
        new_posts.notice(locked, " ".join([text, *void, _("The game is paused."), locks]))
        notifying.to_players(locked, _("A phase of %(game)s was undone.") % {"game": game.title})


def _go_back(locked: LockedGame, reopened: Phase) -> None:
    game = locked.game
    assert reopened.closing_state is not None
    secrets = engine.perspective(game.state, engine.Onlooker.MODERATOR).secrets
    record.append(locked, Entry.Kind.UNDO)
    _void(locked, locked.phase, reopened)
    game.phase = reopened
    locked.set_state(serialising.load_state(game.setup, reopened.closing_state))
    # What was read in the graveyard cannot be unread, so whoever is still dead stays in it.
    for each in secrets:
        own = engine.perspective(game.state, each.seat).own
        if each.buried and own and own.may_enter_graveyard:
            orders.play(locked, engine.EnterGraveyard(each.seat))


def _void(locked: LockedGame, voided: Phase, reopened: Phase) -> None:
    game = locked.game
    voided.status, voided.due_at, voided.remaining = Phase.Status.VOID, None, None
    voided.save()
    game.events.filter(Q(phase=voided) | Q(phase=reopened, at_close=True)).update(void=True)
    kinds = [QueueItem.Kind.DUE, QueueItem.Kind.MANUAL, QueueItem.Kind.STUCK]
    queue.settle(locked, phase=voided, kind__in=kinds)
    told = game.posts.filter(kind=Post.Kind.REPORT, void=False)
    closing = told.filter(phase=reopened).order_by("-number")[:1]
    posts = [*closing, *told.filter(phase=voided)]
    telling.retract(locked, posts)
    for post in posts:
        post.void = True
        new_posts.save_changed(locked, post)
