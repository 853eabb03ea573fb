from collections.abc import Mapping
from typing import Any

from games.ratings.services import progress, rating
from mafia_site import outbox


@outbox.handler(progress.JOB)
def rate_games(_job: Mapping[str, Any]) -> None:
    """One step for each job, so that a long rebuild keeps no other job waiting."""
    if rating.step():
        outbox.queue(progress.JOB, {})
