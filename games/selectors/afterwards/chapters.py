"""Each closed phase, step by step: for the moderators, and for everyone once the game is over."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Count, Max, Min, Q
from django.urls import reverse

from games import engine, resolving, serialising
from games.access import Channel, Viewer
from games.models import ALL, MODS, Event, Phase
from games.selectors.afterwards import arrows, ballot_outcomes, replay
from games.selectors.afterwards.ballot_outcomes import Outcome
from games.selectors.afterwards.diagram import Diagram, Stop

Span = tuple[int, int, int, int]  # a phase's serial, its first and last post, and how many


@dataclass(frozen=True)
class Act:
    actor: str
    role: str
    order: str
    giver: str  # if that is someone else
    asked: bool
    redirected: bool
    worked: bool
    reasons: list[str]


@dataclass(frozen=True)
class Vote:
    option: str
    votes: str
    voters: str
    taken: str
    outcome: Outcome


@dataclass(frozen=True)
class Link:
    name: str
    url: str
    posts: int


@dataclass(frozen=True)
class Chapter:
    name: str
    kind: str
    anchor: str
    cut_short: bool
    diagram: Diagram
    fates: list[Stop]
    acts: list[Act]
    votes: list[Vote]
    abstained: str
    steps: list[str]
    messages: list[tuple[str, str]]  # to whom, and what
    report: list[str]
    links: list[Link]


def chapters(viewer: Viewer, follow: str = "") -> list[Chapter]:
    """One chapter for each published phase. `follow` narrows each diagram to one seat."""
    assert viewer.sees_all
    game = viewer.game
    told = defaultdict(list)
    for event in game.events.filter(void=False):
        told[event.phase_id].append(event)
    at_once, spans = _instant_orders(viewer), _spans(viewer)
    phases = list(game.phases.exclude(status=Phase.Status.VOID).order_by("serial"))
    states = [*(serialising.load_state(game.setup, p.opening_state) for p in phases), game.state]
    return [
        _chapter(viewer, phase, before, after, at_once[phase.pk], told[phase.pk], spans, follow)
        for phase, before, after in zip(phases, states, states[1:], strict=False)
        if phase.status == Phase.Status.PUBLISHED
    ]


def _instant_orders(viewer: Viewer) -> dict[int, list[engine.Outcome]]:
    """The outcomes of instant orders, by phase id.

    No closing state holds such orders, so they are found by replaying the game.
    """
    game, found = viewer.game, defaultdict[int, list[engine.Outcome]](list)
    instant = [key for key, ability in game.setup.abilities.items() if ability.instant]
    given = Q(act__ability__in=instant) | Q(act__order__ability__in=instant)
    for turn in replay.replay(game).turns if instant and game.entries.filter(given) else ():
        order = turn.act.order if isinstance(turn.act, engine.EnterOrder) else turn.act
        if isinstance(order, engine.Order) and order.ability in instant and turn.step.events:
            found[turn.phase_id] += engine.outcomes(turn.before, game.dice, order)
    return found


def _spans(viewer: Viewer) -> dict[Channel, list[Span]]:
    channels = {channel.key: channel for channel in viewer.channels if not channel.is_line}
    found: dict[Channel, list[Span]] = {channel: [] for channel in channels.values()}
    spans = (
        viewer.game.posts.filter(channel__in=channels)
        .values_list("channel", "phase__serial")
        .annotate(Min("number"), Max("number"), Count("number"))
        .order_by("phase__serial")
    )
    for key, serial, first, last, posts in spans:
        found[channels[key]].append((serial, first, last, posts))
    return found


def _link(viewer: Viewer, channel: Channel, spans: list[Span], serial: int) -> Link:
    """A link to the phase's first post in a channel, or else to the last post before the phase."""
    so_far = [span for span in spans if span[0] <= serial]
    if not so_far:
        return Link(channel.name, f"{channel.url}?page=1", 0)
    latest, first, last, posts = so_far[-1]
    number, posts = (first, posts) if latest == serial else (last, 0)
    place = [viewer.game.slug, channel.handle] if channel.handle else [viewer.game.slug]
    return Link(channel.name, reverse("post", args=[*place, number]), posts)


def _gist(step: Mapping[str, object]) -> str:
    """Enough of a step's data to find it among those that were stored."""
    return repr([step.get(key) for key in ("what", "purpose", "actor", "ability", "target")])


def _act(
    viewer: Viewer, state: engine.State, outcome: engine.Outcome, texts: dict[str, str]
) -> Act:
    narrator, order = viewer.narrator, outcome.order
    return Act(
        narrator.seat(order.actor),
        narrator.identity(state.seats[order.actor].casting),
        narrator.order(order),
        "" if order.giver == order.actor else narrator.seat(order.giver),
        outcome.asked,
        bool(outcome.left),
        any(outcome.reached.values()),
        [texts[_gist(step.data)] for step in outcome.steps],
    )


def _chapter(
    viewer: Viewer,
    phase: Phase,
    before: engine.State,
    after: engine.State,
    at_once: list[engine.Outcome],
    events: list[Event],
    spans: dict[Channel, list[Span]],
    follow: str,
) -> Chapter:
    setup, names, narrator = viewer.game.setup, viewer.game.names, viewer.narrator
    # A phase has no closing state if the game ended in the middle of it.
    closing = serialising.load_state(setup, phase.closing_state) if phase.closing_state else before
    secrets = engine.perspective(closing, engine.Onlooker.MODERATOR).secrets
    cast = {each.seat: each.ballot_cast for each in secrets if each.ballot_cast}
    steps = [event for event in events if event.audience == MODS]
    closed = resolving.outcomes(closing, viewer.game.dice) if phase.closing_state else []
    stored = {_gist(step.data): step.text for step in steps}
    # Outcomes follow today's rules, so one that a corrected rule has changed is left out.
    done = [
        each
        for each in (*at_once, *closed)
        if (each.asked or each.steps) and all(_gist(step.data) in stored for step in each.steps)
    ]
    done.sort(key=lambda each: int(each.order.actor))
    wagons = ballot_outcomes.wagons(cast, steps)
    died = {event.data["seat"] for event in events if event.kind == "died"}
    stops = arrows.stops(narrator, before, after, died)
    return Chapter(
        name=narrator.phase(phase.turn),
        kind=phase.kind,
        anchor=f"{phase.kind}-{phase.number}",
        cut_short=phase.closing_state is None,
        diagram=arrows.picture(narrator, stops, done, wagons, follow),
        fates=[stop for stop in stops if stop.fate],
        acts=[_act(viewer, closing, each, stored) for each in done],
        votes=[
            Vote(
                narrator.option(wagon.option),
                arrows.votes(wagon),
                narrator.seats(wagon.voters),
                narrator.seats(wagon.taken),
                wagon.outcome,
            )
            for wagon in wagons
        ],
        abstained=narrator.seats(key for key in cast if cast[key] == engine.ABSTAIN),
        steps=[event.text for event in steps],
        messages=[(names[e.audience], e.shown) for e in events if e.audience in names],
        report=[event.shown for event in events if event.audience == ALL],
        links=[
            _link(viewer, channel, found, phase.serial)
            for channel, found in spans.items()
            if channel.is_thread or channel.key in closing.channels
        ],
    )


def icons(told: list[Chapter]) -> list[str]:
    """The icons that the diagrams use, so that a page defines each only once."""
    return sorted({row.stop.icon for chapter in told for row in chapter.diagram.rows})
