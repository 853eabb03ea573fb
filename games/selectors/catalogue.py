"""The setups that games can be made from."""

from dataclasses import dataclass

from django.http import Http404

from games import setups


@dataclass(frozen=True)
class Entry:
    key: str
    source: str
    definition: setups.Definition

    @property
    def accent(self) -> str:
        return self.definition.build().accent

    @property
    def fewest(self) -> int:
        return min(plan.min_players for plan in self.definition.casts.values())

    @property
    def most(self) -> int:
        return max(plan.max_players for plan in self.definition.casts.values())


def entry(key: str) -> Entry:
    if key not in setups.builtin_ids():
        raise Http404
    source = setups.builtin_source(key)
    return Entry(key, source, setups.load(source))


def entries() -> list[Entry]:
    return [entry(key) for key in setups.builtin_ids()]
