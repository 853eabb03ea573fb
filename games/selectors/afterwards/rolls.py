"""Every roll of a finished game, made again from its secret."""

import hmac
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from django.utils.translation import gettext as _

from games import engine, serialising
from games.access import Viewer
from games.engine import dealing
from games.models import PHASE_STATES
from games.selectors.hosting import casts


@dataclass(frozen=True)
class Throw:
    name: str
    digest: str
    odds: Sequence[Fraction]
    outcome: int

    @property
    def point(self) -> str:
        """The roll as a number from 0 to 1.

        It is truncated, as rounding could cross into another outcome.
        """
        return f"0.{int(self.digest, 16) * 10**6 >> 256:06d}"

    @property
    def span(self) -> tuple[Fraction, Fraction]:
        start = sum(self.odds[: self.outcome], Fraction())
        return start, start + self.odds[self.outcome]

    @property
    def chances(self) -> str:
        if len(self.odds) > 2 and len(set(self.odds)) == 1:
            return _("%(chance)s each") % {"chance": self.odds[0]}
        return ", ".join(map(str, self.odds))


@dataclass(frozen=True)
class Roll:
    phase: str
    told: str
    throw: Throw
    holds: bool  # the stored outcome is the one that the secret gives


@dataclass(frozen=True)
class OpenDice:
    """Dice that roll as the game's do, and record each throw for a page to show."""

    secret: str
    throws: list[Throw] = field(default_factory=list)

    def choose(
        self, phase: str, purpose: str, seats: Sequence[str], odds: Sequence[Fraction]
    ) -> int:
        name = json.dumps([phase, purpose, *seats], separators=(",", ":"), ensure_ascii=False)
        digest = hmac.new(self.secret.encode(), name.encode(), "sha256").hexdigest()
        outcome = engine.SecretDice(self.secret).choose(phase, purpose, seats, odds)
        self.throws.append(Throw(name, digest, odds, outcome))
        return outcome


def of_the_deal(viewer: Viewer) -> list[Roll]:
    game, narrator, dice = viewer.game, viewer.narrator, OpenDice(viewer.game.secret)
    assert game.is_over
    cast, seats = casts.left_to_dice(game)
    drawn = engine.deal(cast, seats, dice, casts.wishes(game))
    plain = engine.deal(replace(cast, powers=()), seats, game.dice)
    opening = serialising.load_state(game.setup, game.phases.get(serial=1).opening_state)
    stored = {key: opening.seats[key].casting for key in seats}
    is_the_pile = Counter(drawn.values()) == Counter(stored.values())
    found, key = [], ""
    for throw in dice.throws:
        _phase, purpose, *about = json.loads(throw.name)
        if purpose == "variant":
            roles = ", ".join(map(narrator.identity, cast.variants[throw.outcome]))
            told = _("The secret part of the cast is: %s.") % roles
        elif purpose == "draw":
            told = _drawn(viewer, cast, about, throw.outcome)
        elif purpose == "casting":
            key = about[0]
            role = narrator.identity(plain[key] if cast.powers else stored[key])
            told = _("%(name)s draws: %(role)s.") % {"name": game.names[key], "role": role}
        elif purpose == "order":
            key = seats.pop(throw.outcome)
            told = _turn(viewer, cast, about[0], key, stored[key])
        else:
            told = _("The dice pick a role for %(name)s.") % {"name": game.names[key]}
        holds = stored[key] == drawn[key] if key else is_the_pile
        found.append(Roll(_("The deal"), told, throw, holds))
    return found


def _drawn(viewer: Viewer, cast: engine.Cast, about: Sequence[str], index: int) -> str:
    draw, roll = about
    outcome = cast.draws[int(draw) - 1].outcomes[index]
    seat = None if outcome.tally else outcome.seat or cast.fill
    result = viewer.narrator.identity(seat) if seat else _("outcome %d") % (index + 1)
    parts = {"draw": draw, "roll": roll, "result": result}
    return _("Roll %(roll)s of secret draw %(draw)s gives: %(result)s.") % parts


def _turn(viewer: Viewer, cast: engine.Cast, place: str, key: str, dealt: engine.Casting) -> str:
    game, name = viewer.game, viewer.narrator.identity
    asked = casts.wishes(game).get(key, {}).get(dealt.team, ())
    powers = [power for each in asked if (power := cast.offered.get(each))]
    parts = {"name": game.names[key], "place": place, "role": name(dealt)}
    parts["asked"] = ", ".join(name(engine.Identity(None, p.role, p.overlays)) for p in powers)
    if powers:
        return _("Turn %(place)s: %(name)s asks for %(asked)s, and ends as: %(role)s.") % parts
    return _("Turn %(place)s: %(name)s, who ends as: %(role)s.") % parts


def pile(viewer: Viewer) -> list[str]:
    """The cast's roles, in the order that the deal drew from."""
    game = viewer.game
    assert game.is_over
    castings = dealing.pile(casts.left_to_dice(game)[0], game.dice)
    return [viewer.narrator.identity(casting) for casting in castings]


def of_play(viewer: Viewer) -> list[Roll]:
    assert viewer.game.is_over
    dice, found = OpenDice(viewer.game.secret), []
    rolled = viewer.game.events.filter(kind="roll", void=False).select_related("phase")
    for event in rolled.defer(*PHASE_STATES):
        data, turn = event.data, event.phase.turn
        odds = [Fraction(chance) for chance in data["odds"]]
        holds = sum(odds) == 1
        # Tampered odds may add up to less than 1, so pad them to give every roll an outcome.
        odds += [] if holds else [Fraction(1)]
        holds &= dice.choose(turn.label, data["purpose"], data["seats"], odds) == data["outcome"]
        found.append(Roll(viewer.narrator.phase(turn), event.text, dice.throws[-1], holds))
    return found
