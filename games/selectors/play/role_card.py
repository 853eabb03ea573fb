"""A player's role card: who they are, whom they know, and every result so far."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from games import engine
from games.access import Viewer
from games.models.record import formatted
from games.narration import cards
from games.selectors.play.people import Player
from games.selectors.theme import characters
from mafia_site import sql


@dataclass(frozen=True)
class Result:
    phase: str
    text: str
    shown: str
    is_new: bool  # since the last close
    changes_role: bool


@dataclass(frozen=True)
class Role:
    card: cards.Card
    alive: bool
    known: list[Player]
    held: list[tuple[str, str, int]]  # name, description, how many
    results: list[Result]
    may_enter_graveyard: bool
    character: characters.Flavour | None = None

    @property
    def changed(self) -> list[Result]:
        return [result for result in self.results if result.is_new and result.changes_role]


def role(viewer: Viewer, players: list[Player]) -> Role | None:
    game, own = viewer.game, viewer.perspective.own
    if own is None:
        return None
    traits, born = game.setup.traits, game.setup.kits.of(own.casting).traits
    # What only brings an ability for the whole game is no news: the card lists the ability.
    held = [
        each
        for each in own.held
        for trait in [traits[each.trait]]
        if each.trait not in born or trait.uses or not getattr(trait, "abilities", ())
    ]
    return Role(
        cards.card(game.setup, own.casting, [each.trait for each in own.held]),
        own.alive,
        [] if game.is_over else [p for p in players if p.known and p.alive and not p.is_me],
        [(traits[h.trait].name, traits[h.trait].description, h.count) for h in held],
        results(viewer),
        own.may_enter_graveyard and not game.is_over,
        characters.own(viewer),
    )


def results(viewer: Viewer) -> list[Result]:
    """Newest first."""
    return [
        Result(
            viewer.narrator.phase(engine.Phase(event.phase_kind, event.phase_number)),
            event.text,
            event.shown,
            event.serial + event.at_close >= viewer.phase.serial,
            event.kind in ("converted", "recast", "new-role"),
        )
        for event in reversed(own_events(viewer))
    ]


class Told(NamedTuple):
    kind: str
    text: str
    html: str
    at_close: bool
    phase_id: int
    serial: int
    phase_kind: Literal["day", "night"]
    phase_number: int

    @property
    def shown(self) -> str:
        return formatted(self.html) or self.text


# Every open page asks this when a phase closes, and the ORM takes 20 times as long over it.
_TOLD = """
    SELECT event.kind, text, html, at_close, phase.id, serial, phase.kind, number
    FROM games_event AS event JOIN games_phase AS phase ON phase.id = event.phase_id
    WHERE event.game_id = %s AND audience = %s AND NOT void ORDER BY event.id"""


def own_events(viewer: Viewer) -> list[Told]:
    """What the viewer's seat was told.

    Of its votes that counted for nothing, only each phase's last.
    """
    if viewer.seat is None:
        return []
    events = [Told(*row) for row in sql.rows(_TOLD, [viewer.game.pk, viewer.seat.key])]
    last = {event.phase_id: event for event in events if event.kind == "hollow-vote"}
    return [each for each in events if each.kind != "hollow-vote" or each is last[each.phase_id]]
