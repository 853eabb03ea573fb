"""What each kind of trait means for its holder."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import mechanics, names
from games.engine.ability import Trait
from games.engine.filters import ANY, Filter
from games.engine.setup import Setup
from games.narration.mechanics import abilities, nouns
from games.narration.mechanics.effects import of_effects, of_trait, only_on
from games.narration.mechanics.grammar import any_of, odds, sentences, they, times, you
from games.narration.mechanics.scene import Scene, trait_clauses


def born_with(setup: Setup, key: str) -> str:
    """A trait that the reader has from the start, under its name."""
    trait, clauses = setup.traits[key], of_trait(key, Scene(setup, you()))
    if trait.lasts is not None:
        text = ngettext("this lasts %(count)d phase", "this lasts %(count)d phases", trait.lasts)
        clauses.append(text % {"count": trait.lasts})
    return _("%(name)s: %(text)s") % {"name": trait.name, "text": sentences(clauses)}


def by_itself(setup: Setup, key: str) -> str:
    return sentences(of_trait(key, Scene(setup, they(), is_reader_involved=False)))


def _threats(setup: Setup, against: Filter) -> str:
    vote = [_("the day's vote")] if names.EXECUTION in against.is_ else []
    text = nouns.orders(setup, against)
    if text and vote:
        return _("%(orders)s, and the day's vote too,") % {"orders": text}
    return text or any_of(vote) or _("nothing in this setup")


def _uses(trait: Trait) -> list[str]:
    return [_("this is used only %(times)s") % {"times": times(trait.uses)}] if trait.uses else []


def _ways_past(scene: Scene, against: Filter) -> list[str]:
    setup, key = scene.setup, scene.within[-1]
    met = nouns.abilities_matching(setup, against)
    found = [setup.abilities[each].name for each in met if key in setup.abilities[each].pierces]
    for name, trait in setup.traits.items():
        if isinstance(trait, mechanics.Adjust) and key in trait.pierces:
            born = nouns.holders(setup, name)
            found.append(nouns.players(setup, Filter(born)) if born else trait.name)
    return [_("%(what)s can get past this") % {"what": any_of(found)}] if found else []


@trait_clauses.register
def _evade(trait: mechanics.Evade, scene: Scene) -> list[str]:
    setup, threats = scene.setup, _threats(scene.setup, trait.against)
    if trait.from_ != ANY:
        attacker = nouns.players(setup, trait.from_, nouns.definite)
        threats = _("%(orders)s from %(who)s") % {"orders": threats, "who": attacker}
    text = _("%(orders)s fails against %(them)s")
    if trait.chance != 1:
        text = _("%(orders)s has a %(odds)s chance of failing against %(them)s")
    clauses = [scene.subject.fill(text, orders=threats, odds=odds(trait.chance))]
    for key in nouns.abilities_matching(setup, trait.against) if trait.chance != 1 else ():
        ability = setup.abilities[key]
        if len(ability.effects) == 1 and (own := ability.effects[0].chance) != 1:
            text = _("%(ability)s, which is uncertain anyway, is left with a %(odds)s chance")
            clauses.append(text % {"ability": ability.name, "odds": odds(own * (1 - trait.chance))})
    clauses += _ways_past(scene, trait.against)
    if trait.uses and trait.chance != 1:
        text = _("this is tried only %(times)s, whichever way it goes")
        clauses.append(text % {"times": times(trait.uses)})
    else:
        clauses += _uses(trait)
    return clauses + (_answer(trait, scene) if trait.then else [])


def _answer(trait: mechanics.Evade, scene: Scene) -> list[str]:
    ability, at_attacker = scene.setup.abilities[trait.then], trait.then_at == "attacker"
    text = _("if it stops an order, %(ability)s follows")
    if at_attacker:
        text = _("if it stops an order, %(ability)s follows, aimed at the attacker")
    lead = text % {"ability": ability.name}
    target = they() if at_attacker else scene.subject
    effects = of_effects(ability.effects, replace(scene, subject=target, ability=ability))
    if not effects or not scene.is_reader_involved:
        return [lead]
    return [_("%(lead)s: %(clause)s") % {"lead": lead, "clause": effects[0]}, *effects[1:]]


@trait_clauses.register
def _stand_in(trait: mechanics.StandIn, scene: Scene) -> list[str]:
    setup = scene.setup
    if trait.by is not None:
        who = _("%(who)s, if alive") % {"who": nouns.players(setup, trait.by, nouns.definite)}
    else:
        who = you().them if scene.ability else _("whoever gave this")
    text = _("%(orders)s passes from %(them)s to %(who)s")
    clauses = [scene.subject.fill(text, orders=_threats(setup, trait.against), who=who)]
    if trait.stopped_by is not None:
        saves = any_of(setup.traits[key].name for key in trait.stopped_by)
        text = _("only %(traits)s can stop it then") if saves else _("no defence can stop it then")
        clauses.append(text % {"traits": saves})
    return clauses + _ways_past(scene, trait.against) + _uses(trait)


@trait_clauses.register
def _block(trait: mechanics.Block, scene: Scene) -> list[str]:
    return [scene.subject.fill(_("%(their)s own orders fail")), *_ways_past(scene, ANY)]


@trait_clauses.register
def _appear(trait: mechanics.Appear, scene: Scene) -> list[str]:
    false = {"choice": _("the one chosen"), "opposite": _("the opposite of the truth")}
    return [
        scene.subject.fill(
            _("a check of %(their)s %(reading)s gives %(answer)s"),
            reading=scene.setup.readings[trait.reading].name,
            answer=false.get(trait.as_) or nouns.answer(scene.setup, trait.as_),
        )
    ]


@trait_clauses.register
def _vote_weight(trait: mechanics.VoteWeight, scene: Scene) -> list[str]:
    counts = 0 if trait.abstains else trait.counts
    text = _("%(their)s vote counts %(times)s") if counts else _("%(their)s vote never counts")
    clauses = [scene.subject.fill(text, times=times(counts))]
    if trait.shows != counts:
        text = ngettext(
            "the running count shows it as %(count)d vote",
            "the running count shows it as %(count)d votes",
            trait.shows,
        )
        clauses.append(text % {"count": trait.shows})
    return clauses


@trait_clauses.register
def _forbid(trait: mechanics.Forbid, scene: Scene) -> list[str]:
    acts = {
        "post": _("post in the game thread"),
        "ballot": _("vote"),
        "private-ballot": _("cast a private ballot"),
    }
    barred = any_of(acts[each] for each in trait.what)
    return [scene.subject.fill(_("%(they)s cannot %(act)s"), act=barred)]


@trait_clauses.register
def _command(trait: mechanics.Command, scene: Scene) -> list[str]:
    kind = {"night": _("night orders"), "day": _("day orders"), None: _("orders")}[trait.phase]
    text = {
        "allowed": _("%(they)s may give or replace the %(orders)s of %(who)s"),
        "refused": _("%(they)s give the %(orders)s of %(who)s, who cannot give their own"),
        "fallback": _(
            "%(they)s give the %(orders)s of %(who)s, whose own stand only if %(they)s give none"
        ),
    }[trait.own_orders]
    who = nouns.players(scene.setup, trait.over)
    clauses = [scene.subject.fill(text, orders=kind, who=who)]
    personal = [
        each.name
        for each in scene.setup.abilities.values()
        if each.personal and trait.phase in (None, each.phase)
    ]
    if personal:
        text = _("a player's own order for %(abilities)s is allowed, and overrules %(them)s")
        clauses.append(scene.subject.fill(text, abilities=any_of(personal)))
    return clauses


@trait_clauses.register
def _auto(trait: mechanics.Auto, scene: Scene) -> list[str]:
    ability = scene.setup.abilities[trait.ability]
    if not trait.idle:
        lead = _("each night") if ability.phase == "night" else _("each day")
        text = _("%(when)s, %(ability)s happens without an order")
        happens = text % {"when": lead, "ability": ability.name}
        return [happens, *abilities.clauses(replace(scene, subject=they(), ability=ability))]
    if ability.phase == "night":
        run = ngettext("%(count)d night", "%(count)d nights running", trait.idle)
    else:
        run = ngettext("%(count)d day", "%(count)d days running", trait.idle)
    text = _("if %(they)s have no order for %(run)s, %(they)s are made to use %(ability)s")
    return [scene.subject.fill(text, run=run % {"count": trait.idle}, ability=ability.name)]


@trait_clauses.register
def _bond(trait: mechanics.Bond, scene: Scene) -> list[str]:
    text = _("%(they)s die when %(who)s is killed or voted out")
    return [scene.subject.fill(text, who=nouns.players(scene.setup, trait.to))]


@trait_clauses.register
def _adjust(trait: mechanics.Adjust, scene: Scene) -> list[str]:
    what = nouns.orders(scene.setup, trait.of) or _("nothing in this setup")
    changes = abilities.rationing(trait.uses, trait.nights, trait.rest, "night")
    changes += abilities.stealth(scene.setup, trait.pierces, unseen=trait.unseen)
    changes += [only_on(scene, trait.only)] if trait.only else []
    changes += of_effects(trait.effects, replace(scene, subject=they()))
    text = _("when %(they)s use %(what)s, %(clause)s")
    first, *rest = changes or [_("nothing changes")]
    return [scene.subject.fill(text, what=what, clause=first), *rest]
