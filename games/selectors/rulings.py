"""What a ruling would do, for the moderator to confirm."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import engine
from games.access import Viewer
from games.models import ALL, MODS, Game
from games.selectors import lines


@dataclass(frozen=True)
class Forecast:
    ruling: str
    told: list[tuple[str, str]]  # who would be told, and what
    ending: str


def decides(game: Game, ruling: engine.Ruling) -> engine.Ending | None:
    """The ending that this ruling would bring about, at once or when it takes effect (C18)."""
    ending = engine.apply_ruling(game.state, ruling, game.dice).state.ending
    if ending is None and isinstance(ruling, engine.Modkill) and game.state.phase.kind == "night":
        return engine.apply_ruling(game.state, engine.Kill(ruling.seat), game.dice).state.ending
    return ending


def readers(viewer: Viewer, audiences: tuple[str, ...]) -> str:
    names = {ALL: _("Everyone"), MODS: _("The moderators"), **viewer.game.names}
    return ", ".join(names[audience] for audience in audiences)


def forecast(viewer: Viewer, ruling: engine.Ruling) -> Forecast:
    """Raises `engine.Refused`."""
    assert viewer.moderates
    game = viewer.game
    step, ending = engine.apply_ruling(game.state, ruling, game.dice), decides(game, ruling)
    told = [line for line in lines.narrate(game, step.events) if line.text]
    return Forecast(
        viewer.narrator.ruling(ruling),
        [(readers(viewer, line.audiences), line.text) for line in told],
        viewer.narrator.ending(ending) if ending else "",
    )


def offers(state: engine.State) -> dict[str, tuple[str, engine.Offer]]:
    """Every order that could be given, by "actor/ability", with a giver: the actor if they may."""
    found: dict[str, tuple[str, engine.Offer]] = {}
    for giver in state.living:
        for offer in engine.legal_orders(state, giver):
            key = f"{offer.actor}/{offer.ability}"
            if key not in found or giver == offer.actor:
                found[key] = (giver, offer)
    return dict(sorted(found.items(), key=lambda item: int(item[1][1].actor)))


def standing(state: engine.State) -> dict[str, engine.Order]:
    sheet = engine.perspective(state, engine.Onlooker.MODERATOR).sheet
    orders = [each.order for row in sheet for each in row.standing]
    return {f"{order.actor}/{order.ability}": order for order in orders}
