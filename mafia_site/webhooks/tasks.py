from collections.abc import Mapping
from typing import Any

from mafia_site import outbox
from mafia_site.webhooks import delivery, hooks

outbox.handler(delivery.WAKE)(delivery.wake)
outbox.handler(delivery.SEND, apart=True)(delivery.send_next)


@outbox.handler(hooks.FORGET)
def forget(job: Mapping[str, Any]) -> None:
    hooks.remove(job["topic"])
