"""What a webhook is told: only what a signed-out spectator can read as the message goes."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games import access
from games.access import Viewer
from games.models import Game, Phase, Post
from games.selectors.clock import game_time
from games.selectors.hosting import summary
from games.selectors.theme import voice
from games.selectors.thread import posts
from mafia_site.webhooks.notes import Note

WRITER = "games"
# A deadline that moves by less, as after a restart, is still the same deadline.
SLACK = timedelta(minutes=5)

About = Mapping[str, Any]


def is_told(game: Game) -> bool:
    """Whether webhooks hear of this game. The other paces are practice, alone or among bots."""
    return game.visibility == Game.Visibility.PUBLIC and game.pace == Game.Pace.SETUP


def told_games() -> QuerySet[Game]:
    return Game.objects.filter(visibility=Game.Visibility.PUBLIC, pace=Game.Pace.SETUP)


def write(slug: str, about: About) -> Note | None:
    if (game := told_games().filter(slug=slug).first()) is None:
        return None
    return _NOTES[about["what"]](access.identify(game, None), about)


def _running_deadline(viewer: Viewer) -> tuple[str, datetime] | None:
    game, phase = viewer.game, viewer.phase
    if game.is_over or phase.status != Phase.Status.OPEN or phase.deadline <= timezone.now():
        return None
    return _("%s ends") % game_time.phase_name(game, phase), phase.deadline


def _signups(viewer: Viewer, about: About) -> Note | None:
    game = viewer.game
    if game.status != Game.Status.SIGNUP or game.is_queued:
        return None
    shown, closes = summary.summary(game), game.signups_close_at
    return Note(
        _("Sign-ups are open for %s") % shown.title,
        [_("%(setup)s, for %(size)d players.") % {"setup": shown.setup, "size": shown.size}],
        shown.url,
        (_("Sign-ups close"), closes) if closes else None,
    )


def _report(viewer: Viewer, about: About) -> Note | None:
    game = viewer.game
    reports = access.posts(viewer, viewer.thread).filter(kind=Post.Kind.REPORT)
    post = reports.filter(number=about["post"]).exclude(voice.OPENING_POST).first()
    if post is None:
        return None
    shown = posts.one(viewer, viewer.thread, post, timezone.now())
    if shown.hidden or shown.void:
        return None
    is_latest = not reports.filter(number__gt=shown.number).exists()
    return Note(
        f"{game.title}: {shown.title}",
        post.source.split("\n\n"),
        reverse("post", args=[game.slug, shown.number]),
        _running_deadline(viewer) if is_latest else None,
    )


def _undo(viewer: Viewer, about: About) -> Note:
    game = viewer.game
    names = {
        "game": game.title,
        "phase": viewer.narrator.phase(game.phases.get(serial=about["phase"]).turn),
    }
    void = _("Its report, and any that followed, are void. A new one will come when it closes.")
    return Note(_("%(game)s: the close of %(phase)s is undone") % names, [void], game.url)


def _deadline(viewer: Viewer, about: About) -> Note | None:
    game, phase = viewer.game, viewer.phase
    ends = _running_deadline(viewer)
    has_moved = abs(phase.deadline - datetime.fromisoformat(about["deadline"])) >= SLACK
    if ends is None or has_moved or [phase.serial, phase.stage] != about["phase"]:
        return None
    names = {"game": game.title, "phase": game_time.phase_name(game, phase)}
    lines = [_("The deadline has moved.")] if about["again"] else []
    return Note(_("%(game)s: %(phase)s ends soon") % names, lines, game.url, ends)


def _replacement(viewer: Viewer, about: About) -> Note | None:
    game = viewer.game
    if not game.wants_replacement:
        return None
    how = _("Anyone who is not in the game can offer to take over a seat, on its page.")
    return Note(_("%s needs a replacement") % game.title, [how], f"{game.url}?tab=players")


def _result(viewer: Viewer, about: About) -> Note | None:
    game = viewer.game
    if game.status in Game.LIVE:
        return None
    title = _("%s is over") if game.is_over else _("%s was called off")
    return Note(title % game.title, [summary.summary(game).outcome], game.url)


def _test(viewer: Viewer, about: About) -> Note:
    game = viewer.game
    text = _("Its public reports, its deadlines and its result will be posted here.")
    return Note(_("This channel follows %s") % game.title, [text], game.url)


_NOTES: dict[str, Callable[[Viewer, About], Note | None]] = {
    "signups": _signups,
    "report": _report,
    "undo": _undo,
    "deadline": _deadline,
    "replacement": _replacement,
    "result": _result,
    "test": _test,
}
