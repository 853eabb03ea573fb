"""The kinds of name that a setup refers to, and the few that the engine reserves.

The annotations tell the loader which table a name must be found in.
"""

from typing import Annotated

TeamId = Annotated[str, "team"]
OverlayId = Annotated[str, "overlay"]
AbilityId = Annotated[str, "ability"]
TraitId = Annotated[str, "trait"]
ReadingId = Annotated[str, "reading"]
ChoiceId = Annotated[str, "choice"]
Tag = Annotated[str, "tag"]

# Tags that a seat earns.
DEAD = "dead"
MODKILLED = "modkilled"
BURIED = "buried"

# Tags of an order.
FROM_ROLE = "from-role"
FROM_TEAM = "from-team"
KILLS = "kills"
BY_NIGHT = "by-night"
BY_DAY = "by-day"
EXECUTION = "execution"

RESERVED_TAGS = (DEAD, MODKILLED, BURIED, FROM_ROLE, FROM_TEAM, KILLS, BY_NIGHT, BY_DAY, EXECUTION)

IMMUNITY = "immunity"  # the trait that every setup has, for the first night (M27)
BALLOT = "ballot"  # the choice of an ability that picks a ballot
GRAVEYARD = "graveyard"  # a table option, and its channel's key
QUIET_NIGHTS = "quiet-nights"

TABLE_OPTIONS = (
    QUIET_NIGHTS,
    "clues",
    "extra-clues",
    "frozen-profiles",
    GRAVEYARD,
    "no-claims",
    "must-post",
    "first-night-immunity",
    "records",
)
