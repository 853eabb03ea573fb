"""The cast editor: for each seat a list of roles, and one more list than it has modifiers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, takewhile
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games import engine, setups
from games.narration import Narrator


def _role_field(seat: int) -> str:
    return f"seat_{seat}"


def _modifier_field(seat: int, nth: int) -> str:
    return f"seat_{seat}_with_{nth}"


class CastEditor:
    """Adds its fields to a form that has `cast_plan` and `size`, and follows those two."""

    def __init__(
        self, form: forms.Form, definition: setups.Definition, saved: Sequence[engine.Casting]
    ) -> None:
        self._form, self._definition, self._setup = form, definition, definition.build()
        self._roles = {self._code(c): self._unmodified(c) for c in definition.castings()}
        self.modifiers = {k: each.name for k, each in self._setup.overlays.items() if not each.team}

        values: Any = form.data if form.is_bound else form.initial
        key = str(values.get("cast_plan"))
        key = key if key in definition.casts else next(iter(definition.casts))
        self.plan = definition.casts[key]
        size = self._size(values.get("size", ""))
        chosen = self._picked(values) if form.is_bound else list(saved)
        usual = self._usual(size)
        if values.get("cast_drawn_for", key) != key or self._is_usual(chosen):
            chosen = []

        self.castings = [*chosen, *usual[len(chosen) :]][:size]
        self.resized = bool(chosen) and len(chosen) != size  # edits were cut or filled out
        self.is_edited = not self._is_usual(self.castings)
        self.has_variants = bool(self.plan.cast(size).variants)
        self._names = self._add_fields(values)
        values["cast_drawn_for"] = key

    @property
    def seats(self) -> list[list[forms.BoundField]]:
        return [[self._form[name] for name in names] for names in self._names]

    @property
    def field_names(self) -> set[str]:
        return {"cast_drawn_for", *(name for names in self._names for name in names)}

    @property
    def edited(self) -> engine.Cast | None:
        return engine.Cast(tuple(self.castings)) if self.is_edited else None

    @property
    def problems(self) -> list[str]:
        return self._definition.check_cast(self.edited) if self.edited else []

    @property
    def sizes(self) -> str:
        low, high = self.plan.min_players, self.plan.max_players
        if low == high:
            return _("This cast is for %d players.") % low
        return _("This cast is for %(low)d to %(high)d players.") % {"low": low, "high": high}

    def _size(self, typed: str | int) -> int:
        try:
            size = int(typed)
        except ValueError:
            size = self.plan.default_players
        return min(max(size, self.plan.min_players), self.plan.max_players)

    def _usual(self, size: int) -> list[engine.Casting]:
        """The setup's own cast; with its first secret variant, if it has any."""
        cast = self.plan.cast(size)
        return [*cast.seats, *(cast.variants[0] if cast.variants else ())]

    def _is_usual(self, castings: Sequence[engine.Casting]) -> bool:
        fits = self.plan.min_players <= len(castings) <= self.plan.max_players
        return fits and Counter(castings) == Counter(self._usual(len(castings)))

    def _unmodified(self, casting: engine.Casting) -> engine.Casting:
        """A hidden role is picked with the role that it lies over."""
        hidden = tuple(key for key in casting.overlays if self._setup.overlays[key].team)
        return replace(casting, overlays=hidden)

    def _code(self, casting: engine.Casting) -> str:
        return "/".join([casting.team, casting.role, *self._unmodified(casting).overlays])

    def _picked(self, data: Mapping[str, Any]) -> list[engine.Casting]:
        found = list[engine.Casting]()
        while casting := self._roles.get(data.get(_role_field(len(found) + 1), "")):
            names = (_modifier_field(len(found) + 1, nth) for nth in count(1))
            asked = [data[name] for name in takewhile(data.__contains__, names)]
            added = [key for key in asked if key in self.modifiers]
            found.append(replace(casting, overlays=(*casting.overlays, *dict.fromkeys(added))))
        return found

    def _add_fields(self, values: Any) -> list[list[str]]:
        """Gives the names of each seat's fields."""
        narrator, fields = Narrator(self._setup, {}), self._form.fields
        by_team: dict[str, list[tuple[str, str]]] = {key: [] for key in self._setup.teams}
        for code, casting in self._roles.items():
            by_team[casting.team].append((code, narrator.identity(casting)))
        roles = [(self._setup.teams[key].name, choices) for key, choices in by_team.items()]
        found = []
        for seat, casting in enumerate(self.castings, start=1):
            names = [_role_field(seat)]
            fields[names[0]] = forms.ChoiceField(label=_("Role %d") % seat, choices=roles)
            values[names[0]] = self._code(casting)
            held = [key for key in casting.overlays if key in self.modifiers]
            for nth, key in enumerate([*held, ""] if self.modifiers else [], start=1):
                name = _modifier_field(seat, nth)
                empty = _("No modifier") if key else _("Add a modifier")
                fields[name] = forms.ChoiceField(
                    label=_("Modifier %(nth)d of role %(seat)d") % {"nth": nth, "seat": seat},
                    choices=[("", empty), *self.modifiers.items()],
                    required=False,
                )
                values[name] = key
                names.append(name)
            found.append(names)
        return found
