"""The public count as it stood at each moment of a day.

The day's record is played again, and after each step only a spectator's view is kept. So a past
count is just what was on show then, with its shown weights and its cleared votes (C9).
"""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Max

from games import access, engine, records
from games.access import Viewer
from games.models import Entry, Phase, Post
from games.selectors import count, lines, phases


@dataclass(frozen=True)
class Moment:
    post: int  # the first post as of which it holds
    counted: engine.Count
    voter: str = ""  # whose vote brought it about, if one did

    @property
    def options(self) -> dict[str, str]:
        return {key: wagon.option for wagon in self.counted.wagons for key in wagon.voters}

    def votes(self, option: str) -> int:
        return sum(wagon.votes for wagon in self.counted.wagons if wagon.option == option)


@dataclass(frozen=True)
class Day:
    phase: phases.Named
    moments: list[Moment]  # from dawn
    votes: list[tuple[int, str, str]]  # post, voter and option
    is_open: bool


def days(viewer: Viewer, serial: int = 0) -> list[Day]:
    """Every day that stands, or just the one with this serial."""
    found = viewer.game.phases.filter(kind="day").defer("closing_state").order_by("serial")
    found = found.filter(serial=serial) if serial else found.exclude(status=Phase.Status.VOID)
    return [_day(viewer, phase) for phase in found]


def phase_of(viewer: Viewer, number: int) -> int | None:
    """The serial of the phase in which a post of the game thread was made."""
    posts = access.posts(viewer, viewer.channels[0]).filter(number=number)
    return posts.values_list("phase__serial", flat=True).first()


def as_of(viewer: Viewer, day: Day, number: int | None) -> count.Count:
    """The count just after a post; with none, the day's last."""
    moment = [each for each in day.moments if number is None or each.post <= number][-1]
    votes = [vote for vote in day.votes if number is None or vote[0] <= number]
    return count.drawn(viewer, moment.counted, {key: (option, at) for at, key, option in votes})


def _day(viewer: Viewer, phase: Phase) -> Day:
    ballots = Post.objects.filter(phase=phase, ballot__gt="")
    rows = sorted(ballots.values_list("number", "seat__number", "ballot"))
    votes = [(number, str(seat), option) for number, seat, option in rows]
    moments: list[Moment] = []
    for moment in _replay(viewer, phase, iter(number for number, _, _ in votes)):
        if not moments or moment.counted != moments[-1].counted:
            moments.append(moment)
    is_open = phase.pk == viewer.phase.pk and not viewer.game.is_over
    return Day(phases.named(viewer, phase), moments, votes, is_open)


def _replay(viewer: Viewer, phase: Phase, votes: Iterator[int]) -> Iterator[Moment]:
    """Each posted ballot made one post, and so did each close and each step with public news."""
    game, posts = viewer.game, access.posts(viewer, viewer.channels[0])
    told = posts.filter(kind=Post.Kind.REPORT, phase=phase).values_list("number", flat=True)
    reports = iter(sorted(told))
    post = next(reports) if phase.serial == 1 else 0  # the game's opening
    state = records.load_state(game.setup, phase.opening_state)
    shown = _shown(state) or engine.Count((), (), None)
    yield Moment(0, shown)
    for kind, stored, at in phase.entries.values_list("kind", "act", "at"):
        if kind == Entry.Kind.CLOSE:  # the day goes on from here if that close was undone
            post = next(reports, post)
        if stored is None:
            continue
        act, before = records.load_act(stored), shown
        step = _step(viewer, state, act)
        state, shown = step.state, _shown(step.state) or shown
        if isinstance(act, engine.Ballot):
            if act.posted:
                post = next(votes, post)
                yield Moment(post, shown, act.voter)
        elif any(line.is_news for line in lines.narrate(game, step.events)):
            post = next(reports, post)
            yield Moment(post, shown)
        elif shown != before:  # a shown weight changed, with no word in the thread
            earlier = posts.filter(at__lt=at).aggregate(last=Max("number"))["last"] or 0
            yield Moment(max(post, earlier) + 1, shown)


def _step(viewer: Viewer, state: engine.State, act: engine.Move | engine.Ruling) -> engine.Step:
    try:
        if isinstance(act, engine.Move):
            return engine.submit(state, act, viewer.game.dice)
        return engine.apply_ruling(state, act, viewer.game.dice)
    except engine.Refused:  # such as entering the graveyard again after an undo
        return engine.Step(state)


def _shown(state: engine.State) -> engine.Count | None:
    return engine.perspective(state, engine.Onlooker.SPECTATOR).count
