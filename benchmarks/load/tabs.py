"""A game page left open: it polls as `live.js` does, and marks posts read as `thread.js` does."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks.load import messages, pages
from benchmarks.load.client import PATIENCE, Client
from benchmarks.load.messages import Reply
from benchmarks.seeding import SeededGame
from benchmarks.table import require
from tests.system.running import CHECKOUT

POLL_SECONDS = 2
# When a page marks posts read, from the script itself: after so many milliseconds, or that often.
MARK_TIMERS = re.findall(
    r"set(Timeout|Interval)\(mark, (\d+)\)", (CHECKOUT / "static/js/thread.js").read_text()
)
require(MARK_TIMERS, "thread.js no longer marks posts read on a timer.")


@dataclass
class Tally:
    """Times count from `begins` to the deadline, and errors always. All by the wall clock."""

    begins: float = 0
    deadline: float = 0
    ends: float = 0
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)


async def until(moment: float) -> None:
    await asyncio.sleep(moment - time.time())


class Tab:
    def __init__(self, port: int, game: SeededGame, cookie: str, tally: Tally) -> None:
        self.game, self.cookie, self.tally = game, cookie, tally
        self.client = Client(port)
        self.night_fell: float | None = None  # on this page, which then stops
        self._seen = self._marked = game["posts"]
        self._poll = b""
        self._latest: Reply  # that had a poll
        self._poll_due = 0.0
        self._polling = asyncio.Lock()  # htmx queues a poll behind the one under way.

    async def send(
        self, kind: str, request: bytes, due: float, is_right: Callable[[Reply], bool]
    ) -> Reply | None:
        """Timed from when it was due, so that a site that holds us up is not flattered by it."""
        try:
            reply = await self.client.send(request, due + PATIENCE - time.time())
            fault = "" if is_right(reply) else pages.objection(reply)[:80] or "a wrong reply"
        except (OSError, EOFError) as error:
            reply, fault = None, type(error).__name__
        if self.tally.begins <= due < self.tally.deadline:
            quiet = kind == "update" and reply is not None and reply.status == 204
            self.tally.seconds["quiet poll" if quiet else kind].append(time.time() - due)
        if fault:
            self.tally.errors[f"{kind}: {fault}"] += 1
        return None if fault else reply

    async def open(self) -> None:
        page = await self.client.send(messages.get(self.game["path"], self.cookie))
        require(_has_poll(page), f"A game page answered {page.status}.")
        self._take(page)

    async def stay_open(self, since: float) -> None:
        """Its timers run from this moment."""
        await until(since)
        self._poll_due = since + POLL_SECONDS
        await asyncio.gather(self._keep_polling(), self._keep_marking())

    async def refresh(self) -> None:
        """What follows the viewer's own post or vote."""
        await self._ask(time.time(), refresh=True)

    async def _keep_polling(self) -> None:
        while (due := self._poll_due) < self.tally.ends and not self.night_fell:
            await until(due)
            if due == self._poll_due:  # Else a refresh has replaced the poll meanwhile.
                self._poll_due += POLL_SECONDS
                await self._ask(due)

    async def _ask(self, due: float, *, refresh: bool = False) -> None:
        async with self._polling:
            request = pages.poll(self._latest, self.cookie, refresh=True) if refresh else self._poll
            reply = await self.send("update", request, due, _is_update)
            if reply and reply.status == 200:
                self._take(reply)

    def _take(self, reply: Reply) -> None:
        """A new poll takes the old one's place, and its timer starts afresh."""
        self._poll = pages.poll(reply, self.cookie)
        self._latest = reply
        self._poll_due = time.time() + POLL_SECONDS
        self._seen = max([self._seen, *pages.numbers(reply)])
        if 'data-phase="night"' in reply.text:
            self.night_fell = self.night_fell or time.time()

    async def _keep_marking(self) -> None:
        opened, delays = time.time(), set()
        for timer, milliseconds in MARK_TIMERS:
            every = range(
                int(milliseconds), int(1000 * (self.tally.deadline - opened)), int(milliseconds)
            )
            delays.update(every if timer == "Interval" else every[:1])
        for due in (opened + delay / 1000 for delay in sorted(delays)):
            await until(due)
            if self._seen > self._marked:
                self._marked = self._seen
                request = pages.mark_read(self.game, self.cookie, self._seen)
                await self.send("read mark", request, due, lambda reply: reply.status == 204)


def _has_poll(reply: Reply) -> bool:
    return reply.status == 200 and 'id="poll"' in reply.text


def _is_update(reply: Reply) -> bool:
    return reply.status == 204 or _has_poll(reply)
