from collections.abc import Mapping
from typing import Any

from games.ratings.services import rating
from games.services.afterwards.ending import RATINGS_JOB
from mafia_site import outbox


@outbox.handler(RATINGS_JOB)
def rate_games(_job: Mapping[str, Any]) -> None:
    """One step for each job, so that a long rebuild keeps no other job waiting."""
    if rating.step():
        outbox.queue(RATINGS_JOB, {})
