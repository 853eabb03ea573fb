"""Each closed phase, step by step: for the moderators, and for everyone once the game is over."""

from collections import defaultdict
from dataclasses import dataclass

from games import engine, records
from games.access import Viewer
from games.models import ALL, MODS, Event, Phase


@dataclass(frozen=True)
class Chapter:
    name: str
    kind: str
    serial: int
    orders: list[tuple[str, str, str]]  # actor, order, and giver if that is someone else
    ballots: list[tuple[str, str]]
    steps: list[str]
    messages: list[tuple[str, str]]  # to whom, and what
    report: list[str]


def chapters(viewer: Viewer) -> list[Chapter]:
    assert viewer.moderates or viewer.game.is_over
    told = defaultdict(list)
    for event in viewer.game.events.filter(void=False):
        told[event.phase_id].append(event)
    closed = viewer.game.phases.filter(status=Phase.Status.PUBLISHED).order_by("serial")
    return [_chapter(viewer, phase, told[phase.pk]) for phase in closed]


def standing_orders(viewer: Viewer, seen: engine.Perspective) -> list[tuple[str, str, str]]:
    names = viewer.game.names
    orders = [each.order for row in seen.sheet for each in row.standing]
    return [
        (names[o.actor], viewer.narrator.order(o), "" if o.giver == o.actor else names[o.giver])
        for o in orders
    ]


def _chapter(viewer: Viewer, phase: Phase, events: list[Event]) -> Chapter:
    names, narrator = viewer.game.names, viewer.narrator
    state = records.load_state(viewer.game.setup, phase.closing_state or phase.opening_state)
    seen = engine.perspective(state, engine.Onlooker.MODERATOR)
    return Chapter(
        narrator.phase(phase.turn),
        phase.kind,
        phase.serial,
        standing_orders(viewer, seen),
        [(names[s.seat], narrator.option(s.ballot_cast)) for s in seen.secrets if s.ballot_cast],
        [event.text for event in events if event.audience == MODS],
        [(names[event.audience], event.text) for event in events if event.audience in names],
        [event.text for event in events if event.audience == ALL],
    )


def secret(viewer: Viewer) -> tuple[str, str]:
    """The hash published before the deal; and the secret behind it, once the game is over."""
    return viewer.game.secret_hash, viewer.game.secret if viewer.game.is_over else ""
