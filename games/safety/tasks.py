from collections.abc import Mapping
from typing import Any

from games.safety.services import settling
from mafia_site import outbox


@outbox.handler(settling.JOB)
def unseal(job: Mapping[str, Any]) -> None:
    settling.unseal(job["game"])
