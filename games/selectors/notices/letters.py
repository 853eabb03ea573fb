"""The text of a game's notices. A letter (a mail or a push) holds only public facts (C20)."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games import access, engine
from games.access import Viewer
from games.models import THREAD, ClueOffer, Game, Heartbeat, Phase, ReadMark
from games.narration import Narrator
from games.selectors.clock import deadlines, game_time
from mafia_site.accounts.models import User
from mafia_site.notifications.letters import Letter
from mafia_site.notifications.models import Kind

WRITER = "games"
WHILE_PAUSED = timedelta(minutes=10)
WHILE_DOWN = timedelta(seconds=15)


def headline(kind: str, game: Game) -> str:
    assert game.phase is not None
    texts: dict[str, str] = {
        Kind.START: _("%(game)s has begun. Read your role."),
        Kind.PHASE: _("%(phase)s of %(game)s has begun."),
        Kind.REMINDER: _("%(phase)s of %(game)s ends soon."),
        Kind.MENTION: _("You were mentioned in %(game)s."),
        Kind.PROD: _("You have been prodded in %(game)s."),
    }
    phase = Narrator(game.setup, {}).phase(game.phase.turn)
    if kind == Kind.REMINDER:
        phase = game_time.phase_name(game, game.phase)
    return texts[kind] % {"game": game.title, "phase": phase}


def ready_for_review(game: Game) -> str:
    assert game.phase is not None
    phase = Narrator(game.setup, {}).phase(game.phase.turn)
    return _("%(phase)s of %(game)s is ready for review.") % {"phase": phase, "game": game.title}


def new_terms(game: Game) -> str:
    return _("The terms of %(game)s have changed.") % {"game": game.title}


def reminded(game: Game) -> list[str]:
    """The seats to remind: the living.

    In an anonymous game the dead too, or the end of someone's mail would reveal who had died.
    """
    seats = engine.perspective(game.state, engine.Onlooker.SPECTATOR).seats
    return [each.seat for each in seats if each.alive or game.anonymous]


def write(kind: str, about: Mapping[str, Any], user: User) -> Letter | datetime | None:
    """Write a game's letter as it is about to be sent: see `notifications.letters.Writer`."""
    game = Game.objects.select_related("phase").filter(pk=about["game"]).first()
    if game is None:
        return None
    viewer = access.identify(game, user)
    if kind == Kind.NEEDED:
        return _to_a_moderator(viewer, about) if viewer.moderates and not game.is_over else None
    if kind == Kind.TERMS:
        return _of_new_terms(viewer)
    return _to_a_player(viewer, kind, about) if viewer.seat else None


def _to_a_moderator(viewer: Viewer, about: Mapping[str, Any]) -> Letter | None:
    """Word a moderator's letter. All queue items read alike, as their kinds can reveal roles."""
    game, phase = viewer.game, viewer.phase
    if "review" in about:
        if (phase.serial, phase.status) != (about["review"], Phase.Status.REVIEW):
            return None
        detail = _("The review is paused.")
        if phase.due_at:
            detail = _("Its report goes out by itself %(time)s (%(zone)s).") % _local(phase.due_at)
        path = reverse("review", args=[game.slug])
        return Letter(ready_for_review(game), detail, path, phase.due_at)
    items = game.queue.filter(settled_at=None, at__gte=datetime.fromisoformat(about["since"]))
    if not (items.exists() or phase.clue_offers.filter(verdict=ClueOffer.Verdict.WAITING).exists()):
        return None
    title = _("%(game)s needs a moderator.") % {"game": game.title}
    return Letter(title, _time_left(viewer), reverse("dashboard", args=[game.slug]))


def _of_new_terms(viewer: Viewer) -> Letter | None:
    game = viewer.game
    has_joined = viewer.seat or game.signups.filter(user=viewer.user).exists()
    if game.status not in Game.LIVE or not has_joined:
        return None
    detail = _("Look them over, and see that they still suit you.")
    return Letter(new_terms(game), detail, game.get_absolute_url())


def _to_a_player(viewer: Viewer, kind: str, about: Mapping[str, Any]) -> Letter | datetime | None:
    assert viewer.seat is not None
    game, now = viewer.game, timezone.now()
    phase, title, path = viewer.phase, headline(kind, game), game.get_absolute_url()

    if kind == Kind.MENTION:
        path = reverse("post", args=[game.slug, about["post"]])
        return (
            Letter(title, _time_left(viewer), path) if _is_unread(viewer, about["post"]) else None
        )
    if game.is_over:
        return None
    if kind == Kind.PROD:
        posted, prodded = viewer.seat.last_post_at, viewer.seat.prodded_at
        answered = posted and prodded and posted > prodded
        return (
            None
            if answered or viewer.seat.key not in reminded(game)
            else Letter(title, _time_left(viewer), path)
        )

    paused = phase.status == Phase.Status.PAUSED
    if phase.serial != about["phase"]:
        return None
    if not (paused or phase.deadline > now):
        # Until the heartbeat passes the deadline, an outage may yet extend it (C17).
        return None if _has_passed(phase) else now + WHILE_DOWN
    if kind == Kind.REMINDER:
        if viewer.seat.key not in reminded(game):
            return None
        if paused:
            return now + WHILE_PAUSED
        if (due := deadlines.reminder_time(phase.opened_at, phase.deadline)) > now:
            return due
    return Letter(title, _time_left(viewer), path, None if paused else phase.deadline)


def _has_passed(phase: Phase) -> bool:
    """Whether the heartbeat has passed the deadline.

    Both are read in one query, since the heartbeat that ends an outage also moves the deadline.
    """
    last = Heartbeat.objects.values("at")[:1]
    return Phase.objects.filter(pk=phase.pk, deadline__lte=last).exists()


def _is_unread(viewer: Viewer, number: int) -> bool:
    game = viewer.game
    read = ReadMark.objects.filter(game=game, user=viewer.user, channel=THREAD, number__gte=number)
    shown = game.posts.filter(channel=THREAD, number=number, hidden=False)
    return shown.exists() and not read.exists()


def _local(moment: datetime) -> dict[str, str]:
    return {
        "time": date_format(timezone.localtime(moment), "D j M, H:i"),
        "zone": timezone.get_current_timezone_name().replace("_", " "),
    }


def _time_left(viewer: Viewer) -> str:
    phase = viewer.phase
    if viewer.game.is_over:
        return _("The game is over.")
    if phase.status == Phase.Status.PAUSED:
        return _("The game is paused.")
    words = {"phase": game_time.phase_name(viewer.game, phase), **_local(phase.deadline)}
    if phase.deadline <= timezone.now():
        return _("%(phase)s has ended.") % words
    return _("%(phase)s ends %(time)s (%(zone)s).") % words
