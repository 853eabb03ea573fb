"""A trait that openly refuses its holder's posts or ballots."""

from dataclasses import dataclass
from typing import Literal

from games.engine.ability import Trait
from games.engine.state import Seat
from games.engine.wording import Label, Wording
from games.engine.wording import gettext_noop as _

Forbidden = Literal["post", "ballot", "private-ballot"]


@dataclass(frozen=True, kw_only=True)
class Forbid(Trait):
    kind = "forbid"
    wording = Wording(
        _("Silence"),
        _("Its holder is openly kept from posting or voting."),
        keys={
            "what": Label(
                _("They cannot"),
                words={
                    "post": _("Post"),
                    "ballot": _("Vote"),
                    "private-ballot": _("Vote in private"),
                },
            ),
        },
    )

    what: tuple[Forbidden, ...]


def forbids(seat: Seat, what: Forbidden) -> bool:
    return bool(seat.marks) and any(what in rule.what for _, rule in seat.holding(Forbid))
