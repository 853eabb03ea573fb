"""The lock on ratings, and the start of a rebuild."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.ratings.models import Progress
from mafia_site import outbox
from mafia_site.embedded.write_queue import in_turn

JOB = "ratings"


@contextmanager
def locked() -> Iterator[Progress]:
    with in_turn(), transaction.atomic():
        progress, _is_new = Progress.objects.select_for_update().get_or_create(pk=1)
        yield progress
        progress.save()


def start_over(progress: Progress) -> None:
    """Begin a new edition at the first game. Pages show the old one until it has caught up."""
    progress.edition += 1
    progress.version += 1
    progress.last_ended_at, progress.last_game, progress.games = None, 0, 0
    outbox.queue(JOB, {})


def rebuild() -> None:
    with locked() as progress:
        start_over(progress)
