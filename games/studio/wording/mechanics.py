"""Labels for abilities, effects and traits. A key is `Class.field`, or just the field."""

from django.utils.translation import gettext_lazy as _

from games.studio.wording.label import Label, rare

_CHANCE = _("Such as 1/2 or 25%. 1 is certain.")

# fmt: off
KINDS = {
    "kill": Label(_("Kill"), _("The kill goes down the ladder of defences.")),
    "grant": Label(_("Give a trait"), _("Protecting, blocking and silencing are all this.")),
    "learn": Label(_("Learn something"), _("The player gets a result when the phase closes.")),
    "redirect": Label(_("Redirect orders"), _("It needs exactly two targets.")),
    "convert": Label(_("Convert"), _("The target joins a team, or gains a hidden role.")),
    "backfire": Label(_("Backfire"), _("The player who uses the ability dies.")),
    "revive": Label(_("Bring back"), _("A dead target returns at dawn.")),
    "set-ballot": Label(_("Change a ballot"), _("For a day ability whose choice is a ballot.")),
    "evade": Label(_("Protection"), _("Orders aimed at its holder fail.")),
    "stand-in": Label(_("Stand-in"), _("A kill aimed at its holder hits someone else.")),
    "block": Label(_("Block"), _("Its holder's orders fail, and visit nobody.")),
    "appear": Label(_("False appearance"), _("A reading of its holder gives a false answer.")),
    "vote-weight": Label(_("Weight of a vote"), _("Changes what its holder's ballot is worth.")),
    "forbid": Label(_("Silence"), _("Its holder is openly kept from posting or voting.")),
    "command": Label(_("Command"), _("Its holder gives other players' orders.")),
    "auto": Label(_("Automatic ability"), _("Its holder uses an ability without an order.")),
    "adjust": Label(_("Change to abilities"), _("Limits or strengthens its holder's abilities.")),
    "bond": Label(_("Bond"), _("Its holder dies when someone else does.")),
}

LABELS = {
    "effects": Label(_("What it does"), one=_("effect")),
    "pierces": rare(_("Pierces"), _("Defences and blocks that do not stop it.")),
    "unseen": rare(_("Its visit is never seen")),
    "rest": rare(_("Cooldown"), _("Turns to wait after each use.")),
    "nights": rare(_("Which turns"), words={
        "": _("Every turn"), "odd": _("Odd turns only"), "even": _("Even turns only")}),
    "against": Label(_("Against which orders"), about="orders"),
    "Ability.phase": Label(_("When")),
    "Ability.targets": Label(_("Targets"), one=_("target")),
    "Ability.uses": Label(_("Uses in a game"), _("Leave it empty for no limit.")),
    "Ability.rest": Label(_("Cooldown"), _("Turns to wait after each use.")),
    "Ability.choice": rare(_("The player also chooses"), _("A ballot, or an answer of a reading.")),
    "Ability.only": rare(_("Works only on"), _("It fails on any other target."), about="seats"),
    "Ability.movable_to": rare(_("Can be redirected only to"), about="seats"),
    "Ability.personal": rare(_("Its player may give it over a commander's head")),
    "Ability.if_failed": rare(_("If it fails, its player is told"), words={
        "": _("Nothing"), "failed": _("That it failed"), "no-result": _("“No result”")}),
    "Ability.refund_if_blocked": rare(_("A use that is blocked is given back")),
    "Ability.spends": rare(_("Uses up this trait")),
    "Ability.instant": rare(_("It lands at once, not when the phase closes")),
    "Ability.manual": rare(_("A moderator resolves it by hand")),
    "Target.count": Label(_("How many players")),
    "Target.self": Label(_("May be themselves")),
    "Target.dead": Label(_("Must be dead")),
    "Target.label": rare(_("What the order form asks")),
    "Target.or_all": rare(_("Everyone, when fewer are left")),
    "Target.aimed": rare(_("Is visited and affected"), _("Turn it off for a mere destination.")),
    "Target.moved": rare(_("A redirection replaces"), words={
        "first": _("The first of them"), "random": _("One of them, by lot")}),
    "Target.every": rare(_("No pick: everyone who fits"), about="seats"),
    "Target.required": rare(_("Refuse the order when nobody fits")),
    "Effect.on": rare(_("It happens to"), words={
        "targets": _("The targets"), "actor": _("The player who uses it"), "both": _("Both")}),
    "Effect.only": rare(_("Only if the target is"), about="seats"),
    "Effect.chance": Label(_("Chance"), _CHANCE),
    "Kill.at_most_one": rare(_("One bullet: it hits one of them at most")),
    "Grant.traits": Label(_("Traits to give")),
    "Learn.facts": Label(_("They learn"), words={
        "team": _("The target's team"), "role": _("The target's role"),
        "overlay": _("Any hidden role or modifier"), "visited": _("Whom the target visited"),
        "visitors": _("Who visited the target"), "killer": _("Who killed the target"),
        "converts": _("Who changed teams tonight"), "ballots": _("How the targets voted")}),
    "Learn.reading": Label(_("The answer of a reading")),
    "Learn.reverse": rare(_("The other way round: the target learns this of the player")),
    "Redirect.orders": Label(_("Which orders move"), words={
        "by-first": _("The first target's go to the second"),
        "at-either": _("Those aimed at either go to the other")}),
    "Convert.team": Label(_("To the team"), words={"": _("That of the player or the hidden role")}),
    "Convert.overlay": Label(_("With the hidden role or modifier")),
    "Backfire.killed_by": rare(_("Only if someone kills the target"), about="seats"),
    "Backfire.needs": Label(_("It goes off"), words={
        "visit": _("On any visit"), "success": _("Only if the order works")}),
    "Backfire.stopped_by": rare(_("Traits that save the player")),
    "Trait.lasts": Label(_("Phases that it lasts"),
                         _("1 is just the phase in which it is given. Leave it empty for good.")),
    "Trait.uses": Label(_("Times that it works"), _("Leave it empty for no limit.")),
    "Trait.shown": rare(_("Its holder is told that they have it")),
    "Evade.from": rare(_("Only orders from"), about="seats"),
    "Evade.chance": Label(_("Chance"), _CHANCE),
    "Evade.then": rare(_("After it works, this ability is used"),
                       _("By whoever gave the trait, or else by its holder.")),
    "Evade.then_at": rare(_("That ability is aimed at the")),
    "StandIn.by": Label(_("Name who stands in"), _("Otherwise it is whoever gave the trait."),
                        about="seats"),
    "StandIn.stopped_by": rare(_("Only some of the stand-in's own defences count")),
    "Appear.reading": Label(_("Reading")),
    "Appear.as": Label(_("It answers")),
    "VoteWeight.counts": Label(_("Their ballot counts as")),
    "VoteWeight.shows": Label(_("The running count shows it as")),
    "VoteWeight.abstains": rare(_("They always abstain, whatever they post")),
    "Forbid.what": Label(_("They cannot"), words={
        "post": _("Post"), "ballot": _("Vote"), "private-ballot": _("Vote in private")}),
    "Command.over": Label(_("Whom they command"), about="seats"),
    "Command.phase": Label(_("When"), words={"": _("By night and by day")}),
    "Command.own_orders": Label(_("The others' own orders"), words={
        "allowed": _("Are allowed"), "refused": _("Are refused"),
        "fallback": _("Stand only while the commander gives none")}),
    "Auto.ability": Label(_("Ability")),
    "Auto.idle": rare(_("Only after this many nights without an order"), _("0 for always.")),
    "Adjust.of": Label(_("Which abilities"), about="orders"),
    "Adjust.uses": Label(_("Uses of each in a game"), _("Leave it empty to change nothing.")),
    "Adjust.only": rare(_("They work only on some targets"), about="seats"),
    "Adjust.effects": rare(_("Effects to add"), one=_("effect")),
    "Bond.to": Label(_("They die with"), about="seats"),
}
