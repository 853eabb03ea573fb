from collections.abc import Mapping
from typing import Any

from games.studio.balance import running
from mafia_site import outbox


@outbox.handler("simulation")
def tend_simulation(job: Mapping[str, Any]) -> None:
    running.tend(job["run"])
