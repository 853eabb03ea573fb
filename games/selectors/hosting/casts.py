"""Which roles a game has, and how much of that its viewers are told (C20, S2)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from games import engine, serialising
from games.access import Viewer
from games.engine.dealing import Outcome, Wishes
from games.engine.knowledge.identities import visible
from games.models import Game
from games.narration import Narrator, disclosure
from games.narration.in_play import narrowed
from games.selectors.theme import places


@dataclass(frozen=True)
class Group:
    team: str
    size: int
    roles: list[tuple[str, int]]  # empty if the setup reveals only the teams


@dataclass(frozen=True)
class Chance:
    """What the dice may add in secret."""

    odds: str  # empty where each is as likely
    groups: list[Group]
    tally: list[list[Group]]  # or else these, by how often it comes up


@dataclass(frozen=True)
class Listing:
    """What a cast can deal. It never says what the dice made of it."""

    groups: list[Group]
    variants: list[Chance]  # one of these is added
    hidden: bool
    draws: Sequence[tuple[int, list[Chance]]] = ()  # each with its number of rolls
    rest: Sequence[Group] = ()  # the seat that fills what the draws leave
    powers: Sequence[list[str]] = ()
    is_drafted: bool = False
    name: str = ""  # of the setup's cast, unless it was edited
    description: str = ""


def cast(game: Game, players: int) -> engine.Cast:
    if game.edited_cast is not None:
        return serialising.load_cast(game.edited_cast)
    return game.definition.casts[game.cast_plan].cast(players)


def wishes(game: Game) -> Wishes:
    return {key: seat.wishes for key, seat in game.roster.items() if seat.wishes}


def assigned(game: Game) -> dict[str, engine.Casting]:
    """The seats whose castings a moderator chose."""
    fixed = places.assignable(cast(game, len(game.roster))).values()
    chosen = {key: seat.place for key, seat in game.roster.items() if seat.is_assigned}
    return {key: found for key, at in chosen.items() if (found := places.casting_at(at, fixed))}


def left_to_dice(game: Game) -> tuple[engine.Cast, list[str]]:
    """The cast and the seats, without those that were assigned."""
    whole, chosen = cast(game, len(game.roster)), assigned(game)
    left = list(whole.seats)
    for casting in chosen.values():
        left.remove(casting)
    return replace(whole, seats=tuple(left)), [key for key in game.roster if key not in chosen]


def dealt(game: Game) -> dict[str, engine.Casting]:
    found = assigned(game) | engine.deal(*left_to_dice(game), game.dice, wishes(game))
    return {key: found[key] for key in game.roster}


def deal(game: Game) -> engine.Step:
    """Deal the roles and start the game.

    The result follows from the secret, so it is repeatable.
    """
    whole = cast(game, len(game.roster))
    immune = [key for key, seat in game.roster.items() if seat.immune]
    return engine.start(game.setup, dealt(game), immune=immune, drawn_from=whole, dice=game.dice)


def groups(setup: engine.Setup, castings: Iterable[engine.Casting], *, roles: bool) -> list[Group]:
    narrator, castings = Narrator(setup, {}), list(castings)
    found = []
    for key, team in setup.teams.items():
        members = [engine.Identity(None, c.role, c.overlays) for c in castings if c.team == key]
        names = Counter(narrator.identity(member) for member in members)
        if members:
            found.append(Group(team.name, len(members), sorted(names.items()) if roles else []))
    return found


def is_closed(viewer: Viewer) -> bool:
    """Whether the setup hides its cast from this viewer, including which roles it could have."""
    game = viewer.game
    return game.setup.table.cast_shows == "nothing" and not viewer.sees_all


def switches(viewer: Viewer) -> list[str]:
    """Those of the game's that the viewer is told of."""
    game = viewer.game
    return game.definition.common_among(game.switches) if is_closed(viewer) else game.switches


def _shown_to(viewer: Viewer) -> str:
    game = viewer.game
    # A host who plays must know nothing that the others do not.
    public = game.host_plays and game.edited_cast is not None
    return "roles" if public or viewer.sees_all else game.setup.table.cast_shows


def in_play(viewer: Viewer) -> engine.Setup:
    """As much of the setup as can be in this game, by what the viewer has been told of its cast."""
    game = viewer.game
    if _shown_to(viewer) != "roles":
        return game.setup
    fewest = max(game.minimum, game.definition.casts[game.cast_plan].min_players)
    sizes = [len(game.roster)] if game.roster else {*range(fewest, game.size), game.size}
    possible = [cast(game, size) for size in sizes]
    castings = frozenset(each for one in possible for each in one.castings)
    is_drawn = any(each.is_secret for each in possible)
    if viewer.sees_all:
        return narrowed(game.setup, castings, is_drawn=is_drawn)
    setup = disclosure.without_hidden_traits(game.setup)
    # Nothing secret can be slipped in by a host who plays, or into a cast that is still drawn.
    if game.edited_cast is None and (is_drawn or game.host_plays):
        return narrowed(setup, castings, is_drawn=is_drawn)
    told = frozenset(visible(setup, each) for each in castings)
    return narrowed(setup, told, is_drawn=is_drawn, may_hide=not game.host_plays)


def listing(viewer: Viewer) -> Listing:
    game, setup = viewer.game, viewer.game.setup
    whole, plan = cast(game, len(game.roster) or game.size), game.definition.casts[game.cast_plan]
    sees_all, shows = viewer.sees_all, _shown_to(viewer)
    if shows not in ("roles", "teams"):
        return Listing([], [], hidden=True)

    def told(casting: engine.Casting) -> engine.Casting:
        return casting if sees_all else visible(setup, casting)  # K55, K56

    def grouped(castings: Iterable[engine.Casting]) -> list[Group]:
        return groups(setup, map(told, castings), roles=shows == "roles")

    def outcome(each: Outcome, odds: str) -> Chance:
        seat = each.seat or whole.fill
        return Chance(odds, grouped([seat] if seat else []), [*map(grouped, each.tally)])

    def named(power: engine.Power) -> str:
        overlays = told(engine.Casting("", power.role, power.overlays)).overlays
        return narrator.identity(engine.Identity(None, power.role, overlays))

    narrator, variants = Narrator(setup, {}), zip(whole.variants, _shown(whole.odds), strict=True)
    has_rest = any(each.tally for draw in whole.draws for each in draw.outcomes)
    # A cast that was given only a secret modifier keeps its name, or the loss would tell of it.
    is_named = shows == "roles" and plan.min_players <= whole.size <= plan.max_players
    if is_named and game.edited_cast is not None:
        usual = plan.cast(whole.size)
        is_named = not usual.is_secret and grouped(usual.seats) == grouped(whole.seats)
    return Listing(
        grouped(whole.seats),
        [Chance(odds, grouped(variant), []) for variant, odds in variants],
        hidden=False,
        draws=[(d.times, [*map(outcome, d.outcomes, _shown(d.odds))]) for d in whole.draws],
        rest=grouped([whole.fill]) if whole.fill and has_rest else [],
        powers=[[*map(named, group)] for group in whole.powers if shows == "roles"],
        is_drafted=whole.draft > 0,
        name=plan.name if is_named and plan.description else "",
        description=plan.description if is_named else "",
    )


def _shown(odds: Sequence[Fraction]) -> list[str]:
    return [f"{100 * float(each):.3g}%" if len({*odds}) > 1 else "" for each in odds]
