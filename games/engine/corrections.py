"""Every change to a ruling since the first release. See docs/engine.md for how to add one.

The engine plays only today's rules. This list lets the check of a finished game tell a ruling that
has since been corrected from one that was tampered with.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from games.engine.setup.filters import AllOf
from games.engine.setup.wording import gettext_noop
from games.engine.state.moves import EnterGraveyard, Move
from games.engine.state.refusal import Refusal
from games.engine.state.rulings import Ruling
from games.engine.state.snapshot import State, Step

Kind = Literal["start", "move", "ruling", "close"]


class Replayed(NamedTuple):
    """One thing that happened in a stored game, as today's rules play it."""

    kind: Kind
    before: State  # at the start, the state that was dealt
    step: Step  # after a refusal, one that changes nothing
    act: Move | Ruling | None = None
    refusal: Refusal | None = None


class Correction(NamedTuple):
    text: str  # the rule as it stands, in a sentence for players
    could_change: Callable[[Replayed], bool]
    only_events: bool = False  # it changes who is told what, and never the state


def _steps(played: Replayed, *kinds: str) -> list[Mapping[str, Any]]:
    """The moderators' steps of these kinds, or all of them."""
    steps = (event.data for event in played.step.events if event.kind == "step")
    return [step for step in steps if not kinds or step["what"] in kinds]


def _mourned(played: Replayed) -> set[str]:
    return {step["other"] for step in _steps(played, "bond")}


def _follows_a_corrected_death(played: Replayed) -> bool:
    winners = {event.data["seat"] for event in played.step.events if event.kind == "won"}
    return any(step["target"] in winners | _mourned(played) for step in _steps(played, "fated"))


def _mourns_at_dawn(played: Replayed) -> bool:
    """Whether a bonded seat died at dawn, which only a defence's backfiring answer can cause."""
    traits = played.before.setup.traits.values()
    answers = {getattr(trait, "then", "") for trait in traits}
    backfires = _steps(played, "backfire", "caught-up")
    return any(s["ability"] in answers and s["actor"] in _mourned(played) for s in backfires)


def _uses_several_filters(played: Replayed) -> bool:
    seats = played.before.seats
    used = (seats[s["actor"]].abilities.get(s["ability"]) for s in _steps(played) if s.get("actor"))
    return any(ability and isinstance(ability.only, AllOf) for ability in used)


def _opens_a_channel_on_entry(played: Replayed) -> bool:
    is_entry = isinstance(played.act, EnterGraveyard)
    return is_entry and played.step.state.channels != played.before.channels


def _holds_many_automatic_copies(played: Replayed) -> bool:
    copies = Counter(
        (seat.id, getattr(held.rule, "ability", ""))
        for seat in played.before.seats.values()
        for held in seat.every_trait
        if held.rule.kind == "auto"
    )
    return played.kind == "close" and max(copies.values(), default=0) > 30


# Oldest first. Stored games refer to these by position, so only ever append.
CORRECTIONS: tuple[Correction, ...] = (
    Correction(
        gettext_noop(
            "A death that a moderator corrects in sets off a bond, and by day counts as the vote."
        ),
        _follows_a_corrected_death,
    ),
    Correction(gettext_noop("A death at dawn sets off a bond."), _mourns_at_dawn),
    Correction(
        gettext_noop("An ability works only on a target whom it and all its modifiers allow."),
        _uses_several_filters,
    ),
    Correction(
        gettext_noop("A channel for those in the graveyard opens when the first of them enters."),
        _opens_a_channel_on_entry,
    ),
    Correction(
        gettext_noop("A player uses one automatic ability at most 30 times in a phase."),
        _holds_many_automatic_copies,
    ),
)


def rules_version() -> int:
    """The first release played version 1, and each correction makes the next."""
    return 1 + len(CORRECTIONS)


def since(version: int, replayed: Replayed) -> list[Correction]:
    """The corrections since `version` that could change how this replays."""
    return [each for each in CORRECTIONS[version - 1 :] if each.could_change(replayed)]
