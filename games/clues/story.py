"""The few sentences that tell a death in a report (M21)."""

import random

from django.utils.translation import gettext

from games.clues.wordings import deaths


def tell_death(
    victim: str, *, by_vote: bool, hint: str, clue: str, rng: random.Random, nth: int = 0
) -> str:
    """Plain text. `hint` and `clue` are whole sentences, or empty.

    With the same `rng` for a whole game, the `nth` story takes wordings that are not yet worn.
    """
    openings = deaths.VOTE_OPENINGS if by_vote else deaths.NIGHT_OPENINGS
    aftermaths = deaths.VOTE_AFTERMATHS if by_vote else deaths.NIGHT_AFTERMATHS
    opening, aftermath = (
        gettext(rng.sample(each, len(each))[nth % len(each)]) for each in (openings, aftermaths)
    )
    sentences = (opening % {"victim": victim}, hint.strip(), clue.strip(), aftermath)
    return " ".join(filter(None, sentences))
