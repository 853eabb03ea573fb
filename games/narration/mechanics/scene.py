"""Where every kind of effect and trait gets its words.

A kind is worded by a function registered here, or by a `wording` on its own class, so that a new
mechanic needs no second module: `wording = "%(they)s cannot be seen by %(by)s"`. That clause may
name the one affected (they, them, their) and any of the class's fields.
"""

from dataclasses import dataclass, fields
from fractions import Fraction
from functools import singledispatch

from django.utils.translation import gettext as _

from games.engine.ability import Ability, Effect, Trait
from games.engine.filters import Filter
from games.engine.setup import Setup
from games.narration.mechanics import nouns
from games.narration.mechanics.grammar import Person, all_of, odds, spelled_out


@dataclass(frozen=True)
class Scene:
    """The reader is "you": the actor of an ability, and so the giver of what it grants."""

    setup: Setup
    subject: Person  # an effect's target, or a trait's holder
    ability: Ability | None = None  # that has the effect, or grants the trait
    within: tuple[str, ...] = ()  # the traits being worded, innermost last
    is_reader_involved: bool = True  # false where a trait is described by itself


@singledispatch
def effect_clauses(effect: Effect, scene: Scene) -> list[str]:
    return [_own_wording(effect, scene) or _("it has a special effect")]


@singledispatch
def trait_clauses(trait: Trait, scene: Scene) -> list[str]:
    held = scene.subject.fill(_("%(they)s have %(trait)s"), trait=trait.name)
    return [_own_wording(trait, scene) or trait.description.rstrip(".") or held]


def _own_wording(mechanic: Effect | Trait, scene: Scene) -> str:
    wording = getattr(mechanic, "wording", "")
    if not wording:
        return ""
    values = {
        field.name.rstrip("_"): _value(scene.setup, getattr(mechanic, field.name))
        for field in fields(mechanic)
    }
    return scene.subject.fill(_(wording), **values)


def _value(setup: Setup, value: object) -> object:
    match value:
        case Fraction():
            return odds(value)
        case Filter():
            is_of_orders = (value.is_ or value.not_) and all(
                nouns.abilities_matching(setup, Filter((tag,))) for tag in (*value.is_, *value.not_)
            )
            return nouns.orders(setup, value) if is_of_orders else nouns.players(setup, value)
        case tuple():
            return all_of(str(_value(setup, each)) for each in value)
        case str():
            for table in (setup.traits, setup.abilities, setup.readings, dict(nouns.parts(setup))):
                if value in table:
                    return table[value].name
            return spelled_out(value)
    return value
