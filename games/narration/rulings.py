"""A moderator's ruling, as a line of the log."""

from typing import assert_never

from django.utils.translation import gettext_noop

from games import engine
from games.narration.words import Words, listed

_FATES = {
    "dies": gettext_noop("Ruled that %(seat)s dies when the phase closes."),
    "survives": gettext_noop("Ruled that %(seat)s is alive after the phase closes."),
    "modkilled": gettext_noop("Ruled that %(seat)s is modkilled when the phase closes."),
    None: gettext_noop("Left the fate of %(seat)s to the rules again."),
}


def deed(words: Words, ruling: engine.Ruling) -> str:
    def say(text: str, /, **data: str) -> str:
        return words.fill(text, data)

    match ruling:
        case engine.Kill(seat):
            return say(gettext_noop("Killed %(seat)s."), seat=seat)
        case engine.Modkill(seat):
            return say(gettext_noop("Modkilled %(seat)s."), seat=seat)
        case engine.Revive(seat):
            return say(gettext_noop("Brought %(seat)s back to life."), seat=seat)
        case engine.SetFate(seat, fate):
            return say(_FATES[fate], seat=seat)
        case engine.Recast(seat, casting):
            text = gettext_noop("Changed the role of %(seat)s to %(known)s.")
            return say(text, seat=seat, known=words.identity(casting))
        case engine.AddEffect(seat, trait):
            return say(
                gettext_noop("Gave %(seat)s the effect “%(trait)s”."), seat=seat, trait=trait
            )
        case engine.ClearEffect(seat, trait):
            text = gettext_noop("Cleared the effect “%(trait)s” from %(seat)s.")
            return say(text, seat=seat, trait=trait)
        case engine.EnterOrder(order):
            text = gettext_noop("Entered an order for %(seat)s: %(order)s.")
            return say(text, seat=order.actor, order=words.order(order))
        case engine.CancelOrder(actor, ability):
            text = gettext_noop("Cancelled an order of %(seat)s: %(ability)s.")
            return say(text, seat=actor, ability=ability)
        case engine.Tell(seat, told):
            return say(gettext_noop("Told %(seat)s: “%(text)s”"), seat=seat, text=told)
        case engine.DecideVote(True):
            return say(gettext_noop("Made the votes final."))
        case engine.DecideVote():
            return say(gettext_noop("Opened the vote again."))
        case engine.End(winners) if winners:
            teams = listed(words.name("teams", team) for team in winners)
            return say(gettext_noop("Ended the game as a win for: %(teams)s."), teams=teams)
        case engine.End():
            return say(gettext_noop("Ended the game as a draw."))
        case engine.Abandon():
            return say(gettext_noop("Abandoned the game."))
        case _:
            assert_never(ruling)
