from collections.abc import Mapping
from typing import Any

from mafia_site import outbox
from mafia_site.accounts import standing
from mafia_site.accounts.bans import terms


@outbox.handler(terms.JOB)
def end_timed_ban(job: Mapping[str, Any]) -> None:
    standing.end_timed_ban(job["ban"])
