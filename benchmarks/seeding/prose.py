"""Text for posts, drawn from a setup's own vocabulary."""

import re
from functools import cache
from random import Random

from games import setups

WORDS = 80


@cache
def _vocabulary() -> list[str]:
    source = setups.builtin_source("classic")
    return [word for word in re.findall("[a-z]{2,}", source) if "vot" not in word]


def sentences(rng: Random, words: int = WORDS) -> str:
    """Ten words to a sentence, and four sentences to a paragraph."""
    made = [" ".join(rng.choices(_vocabulary(), k=10)).capitalize() for _ in range(words // 10)]
    return "\n\n".join(". ".join(made[at : at + 4]) + "." for at in range(0, len(made), 4))
