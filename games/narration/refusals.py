"""Why a move or a ruling was not accepted."""

from django.utils.translation import gettext_noop, ngettext

from games.engine import Refusal
from games.narration.words import Words

REASONS = {
    "ended": gettext_noop("The game is over."),
    "dead": gettext_noop("You are dead, and take no more part in the game."),
    "no-such-seat": gettext_noop("There is no such player in this game."),
    "not-yours": gettext_noop("You cannot give orders for %(seat)s just now."),
    "no-such-ability": gettext_noop("%(seat)s has no such ability."),
    "no-such-order": gettext_noop("That order is no longer standing."),
    "night-only": gettext_noop("It can be used only at night."),
    "day-only": gettext_noop("It can be used only by day."),
    "odd-only": gettext_noop("It can be used only in odd-numbered turns."),
    "even-only": gettext_noop("It can be used only in even-numbered turns."),
    "other-turn": gettext_noop("It cannot be used in this turn."),
    "unmet": gettext_noop("It cannot be used just now. The role card says what it needs."),
    "dead-only": gettext_noop("It can be used only after death."),
    "spent": gettext_noop("It has no uses left."),
    "just-used": gettext_noop("It has already been used in this phase."),
    "resting": gettext_noop("It is resting after its last use, and will be back on a later turn."),
    "nothing-to-spend": gettext_noop("There is nothing in hand to spend on it."),
    "no-targets": gettext_noop("There is nobody to use it on."),
    "commanded": gettext_noop("That order is for your commander to give."),
    "already-commanded": gettext_noop("Your commander has already given your order."),
    "own-order-stands": gettext_noop("%(seat)s has given an order of their own, which stands."),
    "team-limit": gettext_noop(
        "Your team has reached its limit. Another order must be withdrawn or changed first."
    ),
    "phase-limit": gettext_noop("%(seat)s can use no more abilities in this phase."),
    "turn-limit": gettext_noop("%(seat)s has already used an ability this turn."),
    "repeated-target": gettext_noop("%(seat)s can be picked only once."),
    "dead-target": gettext_noop("%(seat)s is dead."),
    "living-target": gettext_noop("%(ability)s needs a dead player, and %(seat)s is alive."),
    "self-target": gettext_noop("%(seat)s cannot use %(ability)s on themselves."),
    "needs-choice": gettext_noop("%(ability)s needs one of its choices to be picked."),
    "choice-spent": gettext_noop("That choice has been made already, and can be made only once."),
    "needs-text": gettext_noop("%(ability)s needs a text. Write something."),
    "long-text": gettext_noop("The text of %(ability)s can have at most %(count)d characters."),
    "same-target-not-running": gettext_noop("%(seat)s cannot be the target two turns running."),
    "same-target-never": gettext_noop("%(seat)s has been the target before, and cannot be again."),
    "locked": gettext_noop("Votes are locked today: yours cannot be changed or withdrawn."),
    "own-vote-locked": gettext_noop("Your vote can be neither changed nor withdrawn just now."),
    "must-eliminate": gettext_noop("In this game someone must go, so you cannot vote for no one."),
    "self-vote": gettext_noop("In this game you cannot vote for yourself."),
    "no-candidate": gettext_noop("%(seat)s cannot be voted for today."),
    "takes-no-choice": gettext_noop("%(ability)s has no choice to make."),
    "quiet-night": gettext_noop("Nobody may post in the game thread at night."),
    "silenced": gettext_noop("You have been silenced, and can neither post nor vote today."),
    "decided": gettext_noop("It is twilight: today’s votes are final."),
    "spectating": gettext_noop("%(seat)s has joined the spectators, and so cannot come back."),
    "night-ballot": gettext_noop("There is no voting at night."),
    "no-posted-ballot": gettext_noop("In this game, votes are cast in private."),
    "no-private-ballot": gettext_noop("You can vote only by posting in the game thread."),
    "no-graveyard": gettext_noop("This game has no graveyard."),
    "graveyard-is-for-the-dead": gettext_noop("Only the dead can enter the graveyard."),
    "already-alive": gettext_noop("%(seat)s is alive already."),
    "no-such-team": gettext_noop("This setup has no such team."),
    "no-such-role": gettext_noop("This setup has no such role."),
    "no-such-trait": gettext_noop("This setup has no such effect."),
    "not-held": gettext_noop("%(seat)s is not under that effect."),
    "nothing-to-tell": gettext_noop("Write what the player should be told."),
}


def reason(words: Words, refusal: Refusal) -> str:
    if refusal.code != "target-count":
        return words.fill(REASONS[refusal.code], refusal.details)
    count = int(refusal.details["count"])
    if count == 0:
        return words.fill(gettext_noop("%(ability)s takes no target."), refusal.details)
    text = ngettext(
        "%(ability)s needs %(count)d target.", "%(ability)s needs %(count)d targets.", count
    )
    return words.fill(text, refusal.details)
