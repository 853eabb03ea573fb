"""Find where a stored game differs from its replay.

States and events' data count; wording does not.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import Event, Game
from games.narration import explanations
from games.selectors.afterwards import replay
from games.selectors.afterwards.replay import Excuse, Replay
from games.selectors.play import event_texts
from games.selectors.theme import reports

# Kinds of event that the site adds, from profiles and from what players wrote. A replay has none.
NOT_THE_ENGINES = ("clue", "extra-clue", *reports.KINDS)


@dataclass(frozen=True)
class OlderPhase:
    """A phase played under an earlier version of the rules, which would now go differently."""

    name: str
    corrections: list[str]


class _Part(NamedTuple):
    """The key that events are grouped by for comparison."""

    phase_id: int
    at_close: bool
    void: bool


class _Told(NamedTuple):
    kind: str
    audience: str
    data: Any
    text: str


def find(viewer: Viewer) -> tuple[list[str], list[OlderPhase]]:
    """The unexplained differences, and the phases whose differences a rules correction explains."""
    played = replay.replay(viewer.game)
    faults, excused = _event_faults(viewer.game, played)
    differences: list[str] = []
    older = []
    for phase in played.phases:
        name = viewer.narrator.phase(phase.turn)
        texts = {_(e.correction.text) for e in played.excused | excused if e.phase_id == phase.pk}
        if texts:
            undone = _("%(phase)s (undone)") % {"phase": name}
            older.append(OlderPhase(undone if phase.status == "void" else name, sorted(texts)))
        differences += _state_faults(played, phase.pk, name)
        if phase.pk == played.stuck_in:
            break
        differences += [f"{name}: {fault}" for fault in faults[phase.pk]]
    return differences, older


def _state_faults(played: Replay, phase_id: int, name: str) -> Iterator[str]:
    texts = {
        "opening": _("%(phase)s did not begin as the replay does."),
        "closing": _("%(phase)s did not close on the orders and votes in the record."),
        "ending": _("The game did not end as the replay does."),
    }
    found = [texts[moment] for where, moment in played.mismatches if where == phase_id]
    if phase_id == played.stuck_in:
        found.append(_("%(phase)s: the record holds a move that the rules do not allow."))
    return (text % {"phase": name} for text in found)


def _event_faults(game: Game, played: Replay) -> tuple[dict[int, list[str]], set[Excuse]]:
    stored: dict[_Part, list[Event]] = defaultdict(list)
    for event in game.events.exclude(kind__in=NOT_THE_ENGINES):
        stored[_Part(event.phase_id, event.at_close, event.void)].append(event)
    expected: dict[_Part, list[_Told]] = defaultdict(list)
    excuses: dict[_Part, set[Excuse]] = defaultdict(set)
    for turn in (played.start, *played.turns):
        part = _Part(turn.phase_id, turn.is_close, turn.void)
        excuses[part] |= turn.excuses
        expected[part] += [
            _Told(line.kind, audience, json.loads(json.dumps(line.data)), line.text)
            for line in event_texts.narrate(game, turn.step.events)
            if line.is_kept
            for audience in line.audiences
        ]

    faults: dict[int, list[str]] = defaultdict(list)
    excused: set[Excuse] = set()
    for part in sorted({*stored, *expected}):
        found = list(_unmatched(stored[part], expected[part]))
        if found and excuses[part]:
            excused |= excuses[part]
        else:
            faults[part.phase_id] += found
    return faults, excused


def _unmatched(stored: Sequence[Event], expected: Sequence[_Told]) -> Iterator[str]:
    """Describe the events that only one side has.

    A step is ignored if only the replay has it, or if its kind has been dropped, since a later
    release may explain a close differently.
    """
    left = list(expected)
    for event in stored:
        alike = (t for t in left if (t.kind, t.audience) == (event.kind, event.audience))
        if match := next((told for told in alike if _agrees(event.data, told.data)), None):
            left.remove(match)
        elif event.kind != "step" or explanations.is_step(event.data.get("what")):
            yield _("the replay does not bear out “%s”") % event.text
    for text in dict.fromkeys(told.text for told in left if told.kind != "step"):
        yield _("only the replay has “%s”") % text


def _agrees(stored: Any, replayed: Any) -> bool:
    """Whether stored data matches replayed data, which may have extra keys.

    So may each record in a list. But a mapping that is a key's whole value, such as a result's
    answers, must be equal.
    """
    if isinstance(stored, list) and isinstance(replayed, list):
        return len(stored) == len(replayed) and all(map(_agrees, stored, replayed))
    if isinstance(stored, Mapping) and isinstance(replayed, Mapping):
        return stored.keys() <= replayed.keys() and all(
            value == replayed[key] if isinstance(value, Mapping) else _agrees(value, replayed[key])
            for key, value in stored.items()
        )
    return bool(stored == replayed)
