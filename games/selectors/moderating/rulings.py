"""What a ruling would do, for the moderator to confirm."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import engine, resolving
from games.access import Viewer
from games.engine.orders.offers import all_legal_orders
from games.models import ALL, MODS, Game, side_channels
from games.selectors.play import event_texts
from games.selectors.theme import reports


@dataclass(frozen=True)
class Forecast:
    ruling: str
    told: list[tuple[str, str]]  # who would be told, and what
    ending: str
    at_once: bool  # if False, the game would end at the close, unless something else changes


def decides(game: Game, ruling: engine.Ruling) -> engine.Ending | None:
    """The ending that this ruling would bring about: at once, or as things stand, at the close."""
    after = engine.apply_ruling(game.state, ruling, game.dice).state
    if after.ending:
        return after.ending
    with_it, without = (closed(game, state) for state in (after, game.state))
    ending = with_it.state.ending if with_it else None
    return ending if ending != (without.state.ending if without else None) else None


def closed(game: Game, state: engine.State) -> engine.Step | None:
    """The result of closing this state, or None if the close raises.

    Rulings must work even then, since they are how a stuck game is mended.
    """
    try:
        return resolving.resolve(state, game.dice)
    except Exception:
        return None


def readers(viewer: Viewer, audiences: tuple[str, ...]) -> str:
    names = {ALL: _("Everyone"), MODS: _("The moderators"), **viewer.game.names}
    return ", ".join(names[audience] for audience in audiences)


def require_allowed(game: Game, ruling: engine.Ruling) -> None:
    """Refuse what the engine would allow, but for what has been read on the site (C23)."""
    spectating = side_channels.seats_in(game, side_channels.SPECTATORS)
    if isinstance(ruling, engine.Revive) and ruling.seat in spectating:
        raise engine.Refused(engine.Refusal("spectating", {"seat": ruling.seat}))


def forecast(viewer: Viewer, ruling: engine.Ruling) -> Forecast:
    """What a ruling would do. Raises `engine.Refused` if it is illegal."""
    assert viewer.moderates
    game = viewer.game
    step, ending = engine.apply_ruling(game.state, ruling, game.dice), decides(game, ruling)
    require_allowed(game, ruling)
    lines = reports.with_deaths_told(game, step, event_texts.narrate(game, step.events))
    told = [line for line in lines if line.is_kept]
    return Forecast(
        viewer.narrator.ruling(ruling),
        [(readers(viewer, line.audiences), line.text) for line in told],
        viewer.narrator.ending(ending) if ending else "",
        step.state.ending is not None,
    )


def offers(state: engine.State) -> dict[str, tuple[str, engine.Offer]]:
    """Every legal order as (giver, offer), keyed by "actor/ability".

    The giver is the actor if possible.
    """
    found: dict[str, tuple[str, engine.Offer]] = {}
    for giver, offer in all_legal_orders(state):
        key = f"{offer.actor}/{offer.ability}"
        if key not in found or giver == offer.actor:
            found[key] = (giver, offer)
    return dict(sorted(found.items(), key=lambda item: int(item[1][1].actor)))


def standing(state: engine.State) -> dict[str, engine.Order]:
    sheet = engine.perspective(state, engine.Onlooker.MODERATOR).sheet
    orders = [each.order for row in sheet for each in row.standing]
    return {f"{order.actor}/{order.ability}": order for order in orders}
