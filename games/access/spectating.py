"""Who may read the spectators' channel (C23)."""

from games import engine
from games.models import Game, side_channels
from games.models.side_channels import SPECTATORS
from games.narration.in_play import narrowed

HANDLE = "spectators"


def admitted(game: Game) -> str:
    """The host's choice, or else the setup's: one with a graveyard keeps outsiders silent (M24)."""
    is_silent = engine.GRAVEYARD in game.definition.options or game.pace == Game.Pace.PRACTICE
    return game.spectators or (Game.Spectators.NOBODY if is_silent else Game.Spectators.OUTSIDERS)


def is_open(game: Game) -> bool:
    is_running = game.phase is not None and not game.is_over
    return is_running and admitted(game) != Game.Spectators.NOBODY


def spoils(game: Game) -> bool:
    """Whether the dead can post there, or have been able to. It does not depend on the cast."""
    is_for_the_dead = admitted(game) == Game.Spectators.DEAD
    has_dead = is_for_the_dead and len(game.state.living) < len(game.state.seats)
    return has_dead or bool(side_channels.seats_in(game, SPECTATORS))


def admits_the_dead(game: Game, key: str) -> bool:
    """Whether this seat is dead, and could neither return nor reach the living."""
    seat = game.state.seats[key]
    if seat.alive or admitted(game) != Game.Spectators.DEAD:
        return False
    if any(each.by_dead for each in seat.abilities.values()):
        return False
    if seat.death_tags:  # modkilled, or in the graveyard
        return True
    castings = frozenset(each.casting for each in game.state.seats.values())
    setup = narrowed(game.setup, castings)
    parts = [*setup.abilities.values(), *setup.traits.values()]
    # A moderator may have handed out something that no role in the cast has.
    parts += [ability for each in game.state.seats.values() for ability in each.abilities.values()]
    return not (
        any(effect.kind == "revive" for part in parts for effect in getattr(part, "effects", ()))
        or any(channel.dead_speak for channel in setup.channels.values())
        or any(held.rule.speaks_when_dead for held in seat.every_trait)
    )
