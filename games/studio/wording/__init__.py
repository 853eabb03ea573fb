"""A host's words for the format's keys. A key that has none goes by its own name."""

import sys

from django.utils.translation import gettext as _

from games.engine import names
from games.narration.mechanics.grammar import spelled_out
from games.narration.words import capitalised
from games.setups.outline import Shape
from games.studio.wording import mechanics, table
from games.studio.wording.label import Label

__all__ = [
    "Label",
    "label",
    "mechanic",
    "mechanics",
    "order_kinds",
    "seat_states",
    "section",
    "word",
]

_LABELS = table.LABELS | mechanics.LABELS


def label(shape: Shape) -> Label:
    keys = [*(f"{owner.__name__}.{shape.key}" for owner in shape.owner.__mro__), shape.key]
    found = next((_LABELS[key] for key in keys if key in _LABELS), None)
    return found or Label(capitalised(spelled_out(shape.key)))


def section(key: str) -> Label:
    return table.SECTIONS.get(key) or Label(capitalised(spelled_out(key)))


def word(shape: Shape, value: str) -> str:
    return str(label(shape).words.get(value) or capitalised(spelled_out(value)))


def mechanic(key: str, kind: type) -> Label:
    """Without a label, the first line of its module says what it does."""
    summary = (sys.modules[kind.__module__].__doc__ or "").strip().partition("\n")[0]
    return mechanics.KINDS.get(key) or Label(capitalised(spelled_out(key)), summary)


def seat_states() -> dict[str, str]:
    return {
        names.DEAD: _("Dead"),
        names.MODKILLED: _("Modkilled"),
        names.BURIED: _("In the graveyard"),
    }


def order_kinds() -> dict[str, str]:
    return {
        names.KILLS: _("Any kill"),
        names.EXECUTION: _("The day's vote"),
        names.BY_NIGHT: _("Any night order"),
        names.BY_DAY: _("Any day order"),
        names.FROM_ROLE: _("A role's own ability"),
        names.FROM_TEAM: _("A team's ability"),
    }
