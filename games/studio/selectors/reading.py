"""A draft as its reviewer reads it."""

from dataclasses import dataclass, replace

from games import setups
from games.narration import rulebook
from games.selectors.hosting import casts
from games.studio.access import Draft


@dataclass(frozen=True)
class Cast:
    name: str
    players: int
    groups: list[casts.Group]
    has_chances: bool  # which only the text spells out


@dataclass(frozen=True)
class Copy:
    name: str
    accent: str
    author: str
    version: int
    text: str = ""  # in place of the casts and the rules
    has_mistakes: bool = False
    casts: tuple[Cast, ...] = ()
    book: rulebook.Rulebook | None = None


def copy_of(draft: Draft, *, as_text: bool) -> Copy:
    copy = Copy(draft.name, draft.accent, draft.owner.username, draft.number)
    try:
        definition = setups.load(draft.source)
    except setups.SetupError:
        return replace(copy, text=draft.source, has_mistakes=True)
    if as_text:
        return replace(copy, text=draft.source)
    listed = []
    for key, plan in definition.casts.items():
        cast = plan.cast(plan.default_players)
        setup = definition.build(definition.switches_with(key, []))
        groups = casts.groups(setup, cast.seats, roles=True)
        listed.append(Cast(plan.name, cast.size, groups, cast.is_secret))
    book = rulebook.write(definition, (), definition.options, whole=True)
    return replace(copy, casts=tuple(listed), book=book)
