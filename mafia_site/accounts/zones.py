"""Time zones by their IANA names."""

from functools import cache
from zoneinfo import available_timezones

REGIONS = {"Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia"}
REGIONS |= {"Europe", "Indian", "Pacific", "UTC"}


@cache
def _zones() -> frozenset[str]:
    return frozenset(available_timezones()) - {"localtime", "Factory"}


def is_zone(name: str) -> bool:
    return name in _zones()


def choices(current: str) -> list[tuple[str, str]]:
    """The zones named for a place, and `current` even if it is not."""
    offered = {name for name in _zones() if name.partition("/")[0] in REGIONS or name == current}
    return [(name, name.replace("_", " ").replace("/", " / ")) for name in sorted(offered)]
