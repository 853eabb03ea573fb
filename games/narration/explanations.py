"""The moderators' account of each step and each roll."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine import Order
from games.narration.results import findings
from games.narration.words import Words

Data = Mapping[str, Any]

# %(act)s is such as “Bram's Attack”, or “The day's vote”.
STEPS = {
    "modkilled": gettext_noop("%(target)s is modkilled before anything else happens."),
    "lapsed": gettext_noop("%(act)s lapses because of a modkill, and spends nothing."),
    "forced": gettext_noop("%(actor)s has gone too long without an order, and uses %(ability)s."),
    "prevails": gettext_noop(
        "The orders of %(seats)s wait on one another. %(act)s is of the kind that goes first."
    ),
    "deadlock": gettext_noop(
        "The orders of %(seats)s wait on one another and are of one kind, so %(act)s fails."
    ),
    "blocked": gettext_noop("%(act)s fails: they are blocked by %(other)s."),
    "redirects": gettext_noop("%(act)s points the orders of %(target)s at %(other)s."),
    "swaps": gettext_noop("%(act)s makes %(target)s and %(other)s trade places."),
    "clash": gettext_noop("%(act)s clashes with that of %(other)s, so both fail."),
    "moved": gettext_noop("%(act)s is moved from %(was)s to %(target)s by %(other)s."),
    "unmoved": gettext_noop("%(act)s cannot be moved to %(target)s, and stays as it was."),
    "nothing-to-spend": gettext_noop("%(act)s fails: they hold no “%(trait)s” to spend."),
    "unfit": gettext_noop("%(act)s does nothing: %(target)s is not someone whom it works on."),
    "granted": gettext_noop("%(act)s puts “%(trait)s” on %(target)s."),
    "evaded": gettext_noop("%(act)s fails on %(target)s, who has “%(trait)s”."),
    "pierced": gettext_noop("%(act)s passes through “%(trait)s” on %(target)s."),
    "stood-in": gettext_noop("%(act)s falls on %(other)s in place of %(target)s (“%(trait)s”)."),
    "already-dead": gettext_noop("%(act)s fails: %(target)s has already been killed."),
    "killed": gettext_noop("%(act)s lands, and %(target)s dies."),
    "spared": gettext_noop("%(target)s would die, but a moderator has ruled that they survive."),
    "fated": gettext_noop("%(target)s dies, as a moderator has ruled."),
    "restored": gettext_noop("%(target)s returns to life, as a moderator has ruled."),
    "backfire": gettext_noop("%(act)s costs them their own life."),
    "caught-up": gettext_noop("%(act)s costs them their life, since %(other)s killed its target."),
    "backfire-stopped": gettext_noop("%(act)s would cost them their life, but for “%(trait)s”."),
    "bond": gettext_noop("%(target)s dies with %(other)s, to whom they are bound."),
    "converted": gettext_noop("%(act)s brings %(target)s over to the %(team)s."),
    "introduced": gettext_noop("%(act)s tells %(target)s who they are."),
    "ballot-set": gettext_noop("%(act)s sets the ballot of %(target)s to %(option)s."),
    "ballots-disagree": gettext_noop(
        "%(act)s disagrees with another about the ballot of %(target)s, so it stays as cast."
    ),
    "revived": gettext_noop("%(act)s brings %(target)s back at dawn."),
    "stalemate": gettext_noop("%(turns)d turns have passed with no death, conversion or return."),
    "added": gettext_noop("A moderator gives %(target)s “%(trait)s”."),
    "removed": gettext_noop("A moderator takes “%(trait)s” from %(target)s."),
    "fate-dies": gettext_noop("%(target)s will die when the phase closes."),
    "fate-survives": gettext_noop("%(target)s will be alive after the phase closes."),
    "fate-modkilled": gettext_noop("%(target)s will be modkilled when the phase closes."),
    "fate-cleared": gettext_noop("The fate of %(target)s is left to the rules again."),
}


def explanation(words: Words, data: Data) -> str:
    what, values = data["what"], {**data, "act": _act(words, data)}
    if what == "counted":
        return _counted(words, data)
    if what == "result":
        values["findings"] = findings(words, data["answers"])
        return words.fill(_("%(act)s gives its result: %(findings)s."), values)
    if what == "manual":
        actor = data["actor"]
        order = Order(actor, actor, data["ability"], tuple(data["targets"]), data["choice"])
        values["order"] = words.order(order)
        return words.fill(_("For a moderator to resolve: %(actor)s used %(order)s."), values)
    return words.fill(STEPS[what], values)


def roll(words: Words, data: Data) -> str:
    values = {**data, "act": _act(words, data), "chance": data["odds"][0]}
    if data["among"] is not None:
        drawn = data["among"][data["outcome"]]
        values["seats"] = [seat for seat in data["among"] if seat is not None]
        values["drawn"] = _("nobody") if drawn is None else words.seat(drawn)
        text = _("Dice for %(act)s, with chance %(chance)s each for %(seats)s: %(drawn)s is drawn.")
        return words.fill(text, values)
    values["verdict"] = _("it does") if data["outcome"] == 0 else _("it does not")
    if data["trait"]:
        text = _(
            "Dice: “%(trait)s” on %(target)s stops %(act)s with chance %(chance)s, and %(verdict)s."
        )
    elif data["target"] == data["actor"] and data["purpose"].startswith("kill:"):
        text = _("Dice: %(act)s turns on them with chance %(chance)s, and %(verdict)s.")
    else:
        text = _("Dice: %(act)s works on %(target)s with chance %(chance)s, and %(verdict)s.")
    return words.fill(text, values)


def _act(words: Words, data: Data) -> str:
    if data.get("actor") is None:
        return _("The day's vote")
    return words.fill(_("%(actor)s's %(ability)s"), data)


def _counted(words: Words, data: Data) -> str:
    totals = ", ".join(f"{words.option(option)} {votes}" for option, votes in data["totals"])
    if not totals:
        return _("No ballots count.")
    if data["option"]:
        text = _("The true count is %(totals)s, so the vote goes to %(option)s.")
    elif data["totals"][0][1] < data["needed"]:
        text = _("The true count is %(totals)s, and no option has the %(needed)d that it needs.")
    else:
        text = _("The true count is %(totals)s, which is a tie.")
    return words.fill(text, {**data, "totals": totals})
