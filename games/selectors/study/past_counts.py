"""The public count as it stood at each moment of a day.

The day's entries are replayed, keeping only a spectator's view after each. So a past count is
exactly what was shown then, with its shown weights and its cleared votes (C9).
"""

from bisect import bisect_right
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Max
from django.utils.functional import cached_property

from games import access, engine, serialising
from games.access import Viewer
from games.engine.polls.poll import Poll, days_vote
from games.live import game_cache
from games.models import ALL, Entry, Phase, Post
from games.selectors.play import count, event_texts
from games.selectors.theme import voice
from games.selectors.thread import phases


@dataclass(frozen=True)
class Moment:
    post: int  # the first post at which this count applied
    counted: engine.Count
    voter: str = ""  # the voter who changed the count, if a vote did

    @property
    def options(self) -> dict[str, str]:
        return {key: wagon.option for wagon in self.counted.wagons for key in wagon.voters}

    def votes(self, option: str) -> int:
        return self.tally.get(option, 0)

    @cached_property
    def tally(self) -> dict[str, int]:
        return {wagon.option: wagon.votes for wagon in self.counted.wagons}


@dataclass(frozen=True)
class Day:
    phase: phases.Named
    moments: tuple[Moment, ...]  # from dawn
    votes: tuple[tuple[int, str, str], ...]  # post, voter and option
    is_open: bool
    poll: Poll
    is_locked: bool

    @property
    def size(self) -> int:
        return 1024 * len(self.moments)

    def place(self, number: int | None) -> int:
        """The index of the moment just after post `number`, or of the last moment if that
        is None.
        """
        if number is None:
            return len(self.moments) - 1
        return bisect_right(self.moments, number, key=lambda moment: moment.post) - 1


class _Progress(NamedTuple):
    """How far a day has been replayed."""

    entry: int
    state: engine.State
    reports: int
    post: int
    moments: tuple[Moment, ...]
    votes: tuple[tuple[int, str, str], ...]


@game_cache.for_everyone
def day(viewer: Viewer, serial: int) -> Day | None:
    phase = viewer.game.phases.filter(kind="day", serial=serial).defer("closing_state").first()
    if phase is None:
        return None
    # Entries are only appended, so resume the cached replay: a new vote then costs one step.
    slot = (_Progress, viewer.game.slug, phase.pk, viewer.game.stamps.get(ALL))
    progress = _play_on(viewer, phase, game_cache.VALUES.find(slot) if viewer.remembers else None)
    is_open = phase.pk == viewer.phase.pk and not viewer.game.is_over
    named, poll = phases.named(viewer, phase), days_vote(viewer.game.setup, phase.number)
    found = Day(named, progress.moments, progress.votes, is_open, poll, progress.state.locked)
    if viewer.remembers:
        game_cache.VALUES.keep(slot, progress, game_cache.size(found))
    return found


def days(viewer: Viewer, serial: int = 0) -> list[Day]:
    """Every day that was not undone, or just the one with this serial."""
    standing = (each.serial for each in phases.days(viewer) if not each.void)
    return [found for each in ([serial] if serial else standing) if (found := day(viewer, each))]


def phase_of(viewer: Viewer, number: int) -> int | None:
    """The serial of the phase in which a post of the game thread was made."""
    posts = access.posts(viewer, viewer.thread).filter(number=number)
    return posts.values_list("phase__serial", flat=True).first()


def as_of(viewer: Viewer, day: Day, number: int | None) -> count.Count:
    """The count just after post `number`, or the day's last count if that is None."""
    votes = {key: (option, at) for at, key, option in day.votes if number is None or at <= number}
    counted = day.moments[day.place(number)].counted
    return count.drawn(viewer, day.poll, counted, votes, is_locked=day.is_locked)


def _play_on(viewer: Viewer, phase: Phase, start: _Progress | None) -> _Progress:
    """Replay the entries after `start`, matching each change of the count to a post.

    Each posted ballot made one post, and so did each close and each step with public news.
    """
    game, posts = viewer.game, access.posts(viewer, viewer.thread)
    # Read the entries before the posts, so that every entry's post is among the posts read.
    later = phase.entries.filter(pk__gt=start.entry if start else 0)
    entries = list(later.values_list("pk", "kind", "act", "at"))
    told = posts.filter(kind=Post.Kind.REPORT, phase=phase).values_list("number", flat=True)
    reports = sorted(told.exclude(voice.OPENING_POST) if game.is_themed else told)
    start = start or _dawn(viewer, phase, reports)
    voted = start.votes[-1][0] if start.votes else 0
    ballots = Post.objects.filter(phase=phase, ballot__gt="", number__gt=voted)
    numbers = iter(sorted(ballots.values_list("number", flat=True)))
    unread = deque(reports[start.reports :])
    state, post, moments, votes = start.state, start.post, [*start.moments], [*start.votes]

    for _pk, kind, stored, at in entries:
        if kind == Entry.Kind.CLOSE and unread:  # if the close was undone, the day continues
            post = unread.popleft()
        if stored is None:
            continue
        act, before = serialising.load_act(stored), moments[-1].counted
        step = _step(viewer, state, act)
        state, shown = step.state, _shown(step.state) or before
        if isinstance(act, engine.Ballot):
            if act.posted:
                post = next(numbers, post)
                votes.append((post, act.voter, act.option))
            moment = Moment(post, shown, act.voter)
            lines = event_texts.narrate(game, step.events) if step.events[1:] else ()
            if unread and any(line.is_news for line in lines):  # a reaction to the ballot
                post = unread.popleft()
        elif any(line.is_news for line in event_texts.narrate(game, step.events)):
            post = unread.popleft() if unread else post
            moment = Moment(post, shown)
        elif shown != before:  # a shown weight changed, with no word in the thread
            earlier = posts.filter(at__lt=at).aggregate(last=Max("number"))["last"] or 0
            moment = Moment(max(post, earlier) + 1, shown)
        if shown != before:
            moments.append(moment)
    entry = entries[-1][0] if entries else start.entry
    return _Progress(entry, state, len(reports) - len(unread), post, (*moments,), (*votes,))


def _dawn(viewer: Viewer, phase: Phase, reports: list[int]) -> _Progress:
    state = serialising.load_state(viewer.game.setup, phase.opening_state)
    dawn = Moment(0, _shown(state) or engine.Count((), (), None))
    opening = reports[:1] if phase.serial == 1 else []  # the report that began the game
    return _Progress(0, state, len(opening), sum(opening), (dawn,), ())


def _step(viewer: Viewer, state: engine.State, act: engine.Move | engine.Ruling) -> engine.Step:
    try:
        if isinstance(act, engine.Move):
            return engine.submit(state, act, viewer.game.dice)
        return engine.apply_ruling(state, act, viewer.game.dice)
    except engine.Refused:  # such as entering the graveyard again after an undo
        return engine.Step(state)


def _shown(state: engine.State) -> engine.Count | None:
    return engine.perspective(state, engine.Onlooker.SPECTATOR).count
