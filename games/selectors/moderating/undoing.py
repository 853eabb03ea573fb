"""What an undo would take back, and what it cannot: who has already been shown what."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from games import engine, serialising
from games.access import Viewer
from games.models import ALL, MODS, Entry, Game, LogLine, Phase, Post, side_channels
from games.models.side_channels import SPECTATORS


@dataclass(frozen=True)
class Exposure:
    reopened: str
    voided: str  # empty in a review hold, when nobody has been shown anything
    public: list[str]
    private: list[tuple[str, list[str]]]
    moves: int  # orders and ballots given since, which will be dropped
    rulings: list[str]  # made since, which will be dropped
    posts: int  # written since, which will stay


def last_closed(game: Game) -> Phase | None:
    return game.phases.filter(status=Phase.Status.PUBLISHED).order_by("serial").last()


def exposure(viewer: Viewer) -> Exposure | None:
    assert viewer.moderates
    game, current, closed = viewer.game, viewer.phase, last_closed(viewer.game)
    if current.status == Phase.Status.REVIEW:
        return Exposure(viewer.narrator.phase(current.turn), "", [], [], 0, [], 0)
    if game.is_over or closed is None or closed.closing_state is None:
        return None
    since = Q(phase=current) | Q(phase=closed, at_close=True)
    told = list(game.events.filter(since, void=False).exclude(audience=MODS))
    before = serialising.load_state(game.setup, closed.closing_state)
    private = [
        (seat.name, [*(e.shown for e in told if e.audience == key), *_opened(game, before, key)])
        for key, seat in game.roster.items()
    ]
    written = current.posts.exclude(kind__in=[Post.Kind.REPORT, Post.Kind.NOTICE])
    return Exposure(
        viewer.narrator.phase(closed.turn),
        viewer.narrator.phase(current.turn),
        [event.shown for event in told if event.audience == ALL],
        [(name, texts) for name, texts in private if texts],
        current.entries.filter(kind=Entry.Kind.MOVE).count(),
        [line.text for line in game.log.filter(phase=current, kind=LogLine.Kind.RULING)],
        written.count(),
    )


def _opened(game: Game, before: engine.State, seat: str) -> list[str]:
    had = {channel.key for channel in engine.perspective(before, seat).channels}
    new = [
        each.name for each in engine.perspective(game.state, seat).channels if each.key not in had
    ]
    if seat in before.living and seat in side_channels.seats_in(game, SPECTATORS):
        new.append(_("Spectators"))
    return [_("Has been able to read “%s”, with all its history.") % name for name in new]
