"""The cast editor: one list to pick from for each seat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from games import engine, setups
from games.narration import Narrator


def code(casting: engine.Casting) -> str:
    return "/".join([casting.team, casting.role, *casting.overlays])


def field_name(index: int) -> str:
    return f"seat_{index + 1}"


def usual(definition: setups.Definition, plan: str, size: int) -> list[engine.Casting]:
    """The setup's own cast; with its first secret variant, if it has any."""
    cast = definition.casts[plan].cast(size)
    return [*cast.seats, *(cast.variants[0] if cast.variants else ())]


def fits(definition: setups.Definition, plan: str, size: int) -> bool:
    found = definition.casts.get(plan)
    return found is not None and found.min_players <= size <= found.max_players


def same(one: Sequence[engine.Casting], other: Sequence[engine.Casting]) -> bool:
    return Counter(one) == Counter(other)


def offered(definition: setups.Definition) -> dict[str, engine.Casting]:
    found = list(definition.castings())
    for plan in definition.casts.values():
        cast = plan.cast(plan.max_players)
        found += [*cast.seats, *(each for variant in cast.variants for each in variant)]
    return {code(each): each for each in found}


def choices(definition: setups.Definition) -> list[tuple[str, list[tuple[str, str]]]]:
    setup, castings = definition.build(), offered(definition)
    narrator = Narrator(setup, {})
    return [
        (
            team.name,
            [
                (key, narrator.identity(each))
                for key, each in castings.items()
                if each.team == team_key
            ],
        )
        for team_key, team in setup.teams.items()
    ]


def picked(definition: setups.Definition, data: Mapping[str, Any]) -> list[engine.Casting]:
    castings, found = offered(definition), list[engine.Casting]()
    while data.get(field_name(len(found))) in castings:
        found.append(castings[data[field_name(len(found))]])
    return found


def for_size(
    definition: setups.Definition, plan: str, size: int, data: Mapping[str, Any]
) -> tuple[list[engine.Casting], bool]:
    """The cast to show, and whether a host's edits had to be cut or filled out to make it."""
    default, chosen = usual(definition, plan, size), picked(definition, data)
    drawn_for = str(data.get("cast_drawn_for", plan))
    untouched = fits(definition, drawn_for, len(chosen)) and same(
        chosen, usual(definition, drawn_for, len(chosen))
    )
    if not chosen or untouched or drawn_for != plan:
        return default, False
    return [*chosen, *default[len(chosen) :]][:size], len(chosen) != size
