"""When a phase ends, given its length, the game's breaks and its fixed time of day (C16, C17).

Lengths are added in UTC, so 24 hours are 24 hours across a change of the clocks. Only the fixed
time of day and the weekend follow the game's zone.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

Span = tuple[datetime, datetime]
SATURDAY = 5


@dataclass(frozen=True)
class Schedule:
    zone: ZoneInfo
    time_of_day: time | None = None
    weekends_off: bool = False
    breaks: tuple[Span, ...] = ()

    def deadline(self, opened: datetime, length: timedelta) -> datetime:
        """A full length away, or at the fixed time of day that comes nearest to that."""
        full = self.after(opened, length)
        if self.time_of_day is None:
            return full
        first = opened.astimezone(self.zone).date()
        best: tuple[timedelta, datetime] | None = None
        for days in count():
            moment = self._at(first + timedelta(days), self.time_of_day)
            if moment <= opened or self.in_break(moment):
                continue
            miss = abs(self.between(opened, moment) - length)
            if best is None or miss <= best[0]:
                best = (miss, moment)
            if moment >= full:
                break
        assert best is not None
        return best[1]

    def after(self, start: datetime, length: timedelta) -> datetime:
        """When a clock that starts at `start` has run for `length`."""
        moment = start.astimezone(UTC)
        for begins, ends in self._stops(moment):
            if begins >= moment + length:
                break
            length -= max(begins - moment, timedelta())
            moment = max(moment, ends)
        return moment + length

    def between(self, start: datetime, end: datetime) -> timedelta:
        """How long the clock runs between two moments."""
        moment, end, run = start.astimezone(UTC), end.astimezone(UTC), timedelta()
        for begins, ends in self._stops(moment):
            if begins >= end:
                break
            run += max(begins - moment, timedelta())
            moment = max(moment, ends)
        return run + max(end - moment, timedelta())

    def in_break(self, moment: datetime) -> bool:
        first = next(self._stops(moment), None)
        return first is not None and first[0] < moment

    def _stops(self, since: datetime) -> Iterator[Span]:
        spans = heapq.merge(sorted(self.breaks), self._weekends(since))
        return (span for span in spans if span[1] > since)

    def _weekends(self, since: datetime) -> Iterator[Span]:
        today = since.astimezone(self.zone).date()
        saturday = today - timedelta((today.weekday() - SATURDAY) % 7)
        while self.weekends_off:
            yield self._at(saturday, time()), self._at(saturday + timedelta(2), time())
            saturday += timedelta(7)

    def _at(self, day: date, when: time) -> datetime:
        return datetime.combine(day, when, self.zone).astimezone(UTC)
