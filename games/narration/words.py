"""Names for the things that sentences are about."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from games.engine import (
    ABSTAIN,
    NO_ELIMINATION,
    Casting,
    Ending,
    Identity,
    Order,
    Phase,
    SeatId,
    Setup,
)

_TABLES = {"ability": "abilities", "trait": "traits", "team": "teams", "role": "roles"}


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or [""]
    if not most:
        return last
    return _("%(most)s and %(last)s") % {"most": ", ".join(most), "last": last}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class Words:
    def __init__(self, setup: Setup, names: Mapping[SeatId, str]) -> None:
        self.setup = setup
        self.names = names
        self.executes = setup.table.removal == "execute"

    def seat(self, seat: SeatId | None) -> str:
        return _("a moderator") if seat is None else self.names.get(seat, seat)

    def seats(self, seats: Iterable[SeatId]) -> str:
        return listed(map(self.seat, seats))

    def name(self, table: str, key: str) -> str:
        """The name of an entry in one of the setup's tables, such as `abilities`."""
        entry = getattr(self.setup, table).get(key)
        return str(entry.name) if entry else key

    def answer(self, answer: str) -> str:
        return answer.replace("-", " ")

    def option(self, option: str) -> str:
        if option == NO_ELIMINATION:
            return _("No execution") if self.executes else _("No elimination")
        return _("Abstain") if option == ABSTAIN else self.seat(option)

    def choice(self, ability: str, choice: str) -> str:
        known = self.setup.abilities.get(ability)
        if known and known.choice in self.setup.readings:
            return capitalised(self.answer(choice))
        return self.option(choice)

    def order(self, order: Order) -> str:
        """Such as “Attack on Bram”."""
        text = self.name("abilities", order.ability)
        known = self.setup.abilities.get(order.ability)
        aims = [t.aimed for t in known.picks] if known else []
        if aims == [True, False] and len(order.targets) == 2:
            first, second = map(self.seat, order.targets)
            parts = {"ability": text, "first": first, "second": second}
            text = _("%(ability)s on %(first)s, toward %(second)s") % parts
        elif order.targets:
            parts = {"ability": text, "targets": self.seats(order.targets)}
            text = _("%(ability)s on %(targets)s") % parts
        if order.choice is None:
            return text
        parts = {"order": text, "choice": self.choice(order.ability, order.choice)}
        return _("%(order)s, set to %(choice)s") % parts

    def identity(self, identity: Identity | Casting) -> str:
        """Such as “Infested Marine”. The team is added unless the rest implies it."""
        setup, team = self.setup, identity.team
        words = [self.name("overlays", key) for key in identity.overlays]
        teams = {setup.overlays[key].team for key in identity.overlays if key in setup.overlays}
        if identity.role:
            words.append(self.name("roles", identity.role))
            if identity.role in setup.roles and len(setup.roles[identity.role].teams) == 1:
                teams.update(setup.roles[identity.role].teams)
        if team is None or team in teams:
            return " ".join(words)
        if not words:
            return self.name("teams", team)
        return _("%(role)s (%(team)s)") % {
            "role": " ".join(words),
            "team": self.name("teams", team),
        }

    def identity_in(self, data: Mapping[str, Any]) -> str:
        known = Identity(data.get("team"), data.get("role"), tuple(data.get("overlays", ())))
        return self.identity(known)

    def phase(self, phase: Phase) -> str:
        text = _("Night %(number)d") if phase.kind == "night" else _("Day %(number)d")
        return text % {"number": phase.number}

    def ending(self, ending: Ending) -> str:
        if ending.abandoned:
            return _("The game was abandoned, with no result.")
        if not ending.teams:
            return _("The game is a draw.")
        teams = listed(_("the %(team)s") % {"team": self.name("teams", t)} for t in ending.teams)
        return _("Victory goes to %(teams)s.") % {"teams": teams}

    def fill(self, text: str, data: Mapping[str, Any]) -> str:
        """Translate a sentence, and put names in for the ids that an event or a refusal holds."""
        values = dict(data)
        for key in ("seat", "actor", "giver", "voter", "target", "other", "was"):
            values[key] = self.seat(data.get(key))
        for key, table in _TABLES.items():
            if data.get(key):
                values[key] = self.name(table, data[key])
        if "seats" in data:
            values["seats"] = self.seats(dict.fromkeys(data["seats"]))
        if data.get("option"):
            values["option"] = self.option(data["option"])
        return _(text) % values
