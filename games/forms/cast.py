"""The cast editor: for each seat, a list of roles and one of modifiers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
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


def split(definition: setups.Definition, casting: engine.Casting) -> tuple[str, str]:
    """A casting as its two lists hold it: the role with any hidden role, and its modifiers."""
    overlays = definition.build().overlays
    hidden = tuple(key for key in casting.overlays if overlays[key].team)
    modifiers = [key for key in casting.overlays if key not in hidden]
    return code(replace(casting, overlays=hidden)), "/".join(modifiers)


def fields(definition: setups.Definition, castings: Sequence[engine.Casting]) -> dict[str, str]:
    found = {}
    for index, casting in enumerate(castings):
        found[field_name(index)], found[f"{field_name(index)}_with"] = split(definition, casting)
    return found


def offered(definition: setups.Definition) -> dict[str, engine.Casting]:
    codes = [split(definition, each)[0] for each in definition.castings()]
    parts = {each: each.split("/") for each in codes}
    return {key: engine.Casting(team, role, (*rest,)) for key, (team, role, *rest) in parts.items()}


def modifiers(definition: setups.Definition) -> dict[str, str]:
    """Each modifier alone, and any set of them that one of the setup's casts deals."""
    overlays = definition.build().overlays
    single = [key for key, overlay in overlays.items() if not overlay.team]
    dealt = [split(definition, each)[1] for each in definition.castings()]
    keys = filter(None, [*single, *dealt])
    return {key: ", ".join(overlays[each].name for each in key.split("/")) for key in keys}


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
    castings, extras, found = offered(definition), modifiers(definition), list[engine.Casting]()
    while (key := data.get(field_name(len(found)))) in castings:
        extra = data.get(f"{field_name(len(found))}_with")
        added = extra.split("/") if extra and extra in extras else []
        found.append(replace(castings[key], overlays=(*castings[key].overlays, *added)))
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
