"""Void the last close, and reopen that phase."""

from datetime import timedelta

from django.db.models import Q
from django.utils.translation import gettext as _

from games import engine, records
from games.access import Viewer
from games.models import Entry, LogLine, Phase, Post, QueueItem
from games.selectors import undoing
from games.services import log, notices, orders, queue, record, reports
from games.services.table import Declined, Table


def undo(viewer: Viewer, reason: str, *, unlock: bool, time: timedelta | None, seen: str) -> None:
    """The phase comes back paused with `time` on its clock, and with the same dice."""
    with log.moderating(viewer, seen) as table:
        game, voided = table.game, table.phase
        reopened = undoing.last_closed(game)
        if reopened is None or reopened.closing_state is None:
            raise Declined(_("No phase has closed yet, so there is nothing to undo."))
        secrets = engine.perspective(game.state, engine.Onlooker.MODERATOR).secrets

        record.append(table, Entry.Kind.UNDO)
        _void(table, voided, reopened)
        game.phase = reopened
        table.set_state(records.load_state(game.setup, reopened.closing_state))
        reopened.status, reopened.remaining = Phase.Status.PAUSED, time or timedelta()
        reopened.published_at = reopened.closing_state = None
        reopened.orders_locked = not unlock
        reopened.save()
        reopened.ready_marks.all().delete()
        # What was read in the graveyard cannot be unread, so whoever is still dead stays in it.
        for each in secrets:
            own = engine.perspective(game.state, each.seat).own
            if each.buried and own and own.may_enter_graveyard:
                orders.play(table, engine.EnterGraveyard(each.seat))

        text = _("The close of %(phase)s is undone.") % {"phase": table.phase_name}
        log.write(table, LogLine.Kind.RULING, text, reason)
        rest = (
            _("Its report and results are void, and the game is paused. Orders can be changed.")
            if unlock
            else _("Its report and results are void, and the game is paused. Orders stay locked.")
        )
        reports.notice(table, f"{text} {rest}")
        notices.to_players(table, _("A phase of %(game)s was undone.") % {"game": game.title})


def _void(table: Table, voided: Phase, reopened: Phase) -> None:
    game = table.game
    voided.status, voided.due_at, voided.remaining = Phase.Status.VOID, None, None
    voided.save()
    game.events.filter(Q(phase=voided) | Q(phase=reopened, at_close=True)).update(void=True)
    kinds = [QueueItem.Kind.DUE, QueueItem.Kind.MANUAL, QueueItem.Kind.STUCK]
    queue.settle(table, phase=voided, kind__in=kinds)
    told = game.posts.filter(kind=Post.Kind.REPORT, void=False)
    closing = told.filter(phase=reopened).order_by("-number")[:1]
    for post in [*closing, *told.filter(phase=voided)]:
        post.void = True
        reports.save_changed(table, post)
