"""The draft, in which players ask for a power before the deal. Only its owner sees a wish."""

from dataclasses import dataclass

from games import engine
from games.access import Viewer
from games.models import Game, Signup
from games.narration import Narrator
from games.selectors.hosting import casts


@dataclass(frozen=True)
class Draft:
    teams: dict[str, str]  # the names of those that a player may be dealt
    groups: list[dict[str, str]]  # each power's name, by its key
    notes: list[list[tuple[str, str]]]  # each power's name and description, in the same groups
    ranks: int
    wishes: dict[str, list[str]] | None  # None until the viewer has answered


def is_held(game: Game) -> bool:
    is_drafted = game.edited_cast is None and game.definition.casts[game.cast_plan].draft > 0
    return is_drafted and game.status == Game.Status.SIGNUP


def awaits_a_player(game: Game) -> bool:
    seated = game.signups.filter(waiting=False, user__isnull=False)
    return is_held(game) and seated.filter(wishes__isnull=True).exists()


def own_signup(viewer: Viewer) -> Signup | None:
    """The viewer's place in a draft that is still open."""
    game, user = viewer.game, viewer.user
    return game.signups.filter(user=user, shares=None).first() if user and is_held(game) else None


def of(viewer: Viewer) -> Draft | None:
    if (signup := own_signup(viewer)) is None:
        return None
    game = viewer.game
    setup, cast = game.setup, casts.cast(game, game.size)
    narrator = Narrator(setup, {})
    dealt = {each.team for each in game.definition.casts[game.cast_plan].plain_castings}

    def name(power: engine.Power) -> str:
        return narrator.identity(engine.Identity(None, power.role, power.overlays))

    def note(power: engine.Power) -> str:
        notes = [setup.roles[power.role].description]
        return " ".join(notes + [setup.overlays[key].description for key in power.overlays])

    return Draft(
        {key: team.name for key, team in setup.teams.items() if key in dealt},
        [{power.key: name(power) for power in group} for group in cast.powers],
        [[(name(power), note(power)) for power in group] for group in cast.powers],
        cast.draft,
        signup.wishes,
    )
