"""The few sentences that tell a death in a report (M21)."""

import random

from django.utils.translation import gettext

from games.clues.wordings import deaths


def tell_death(victim: str, *, by_vote: bool, hint: str, clue: str, rng: random.Random) -> str:
    """Plain text. `hint` and `clue` are whole sentences, or empty."""
    openings = deaths.VOTE_OPENINGS if by_vote else deaths.NIGHT_OPENINGS
    aftermaths = deaths.VOTE_AFTERMATHS if by_vote else deaths.NIGHT_AFTERMATHS
    opening = gettext(rng.choice(openings)) % {"victim": victim}
    sentences = (opening, hint.strip(), clue.strip(), gettext(rng.choice(aftermaths)))
    return " ".join(filter(None, sentences))
