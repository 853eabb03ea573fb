"""Check a finished game: its secret, its deal, its rolls, and all that was stored of it."""

import hashlib
import json
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games import engine, serialising
from games.access import Viewer
from games.models import MODS, Game, Phase, Rewrite
from games.selectors import lines
from games.selectors.afterwards import replay, rolls
from games.selectors.afterwards.rolls import Roll

# Drafted beside the engine's events, from profiles and from what players wrote.
NOT_THE_ENGINES = ("clue", "extra-clue")


@dataclass(frozen=True)
class Check:
    secret: str
    digest: str
    hash_holds: bool  # against the published hash, and the viewer's own copy if they gave one
    deal: list[Roll]
    pile: list[str]
    rolls: list[Roll]
    differences: list[str]  # between the game as played again and as stored
    commands: list[str]

    @property
    def deal_holds(self) -> bool:
        return all(roll.holds for roll in self.deal)

    @property
    def rolls_hold(self) -> bool:
        return all(roll.holds for roll in self.rolls)

    @property
    def holds(self) -> bool:
        parts = (self.hash_holds, self.deal_holds, self.rolls_hold)
        return all(parts) and not self.differences


class Fact(NamedTuple):
    """An event without its words."""

    kind: str
    data: str
    audience: str
    at_close: bool
    void: bool


def check(viewer: Viewer, noted: str = "") -> Check:
    """`noted` is the hash as the viewer copied it before the deal, which the site cannot alter."""
    game = viewer.game
    assert game.is_over
    digest = hashlib.sha256(game.secret.encode()).hexdigest()
    deal, thrown = rolls.of_the_deal(viewer), rolls.of_play(viewer)
    secret, example = shlex.quote(game.secret), (thrown or deal)[0].throw
    return Check(
        game.secret,
        digest,
        digest == game.secret_hash == (noted or digest),
        deal,
        rolls.pile(viewer),
        thrown,
        list(_differences(viewer)),
        [
            f"printf %s {secret} | openssl dgst -sha256",
            f"printf %s {shlex.quote(example.name)} | openssl dgst -sha256 -hmac {secret}",
            f"python3 -c 'print(0x{example.digest} / 2**256)'",
        ],
    )


def _plain(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def _is(state: engine.State, stored: Any) -> bool:
    return _plain(serialising.dump_state(state)) == _plain(stored)


def _differences(viewer: Viewer) -> Iterator[str]:
    game, played = viewer.game, replay.replay(viewer.game)
    phases = list(game.phases.order_by("serial").prefetch_related("events", "rewrites"))
    expected = _expected(game, phases[0].pk, played)
    closes = {turn.phase_id: turn for turn in played.turns if turn.is_close and not turn.void}
    opening = played.deal.state
    for phase in phases:
        name = {"phase": viewer.narrator.phase(phase.turn)}
        if phase.pk == played.stuck_in:
            yield _("%(phase)s: the record holds a move that the rules do not allow.") % name
            return
        if phase.status != Phase.Status.VOID:
            if not _is(opening, phase.opening_state):
                yield _("%(phase)s did not begin as the replay does.") % name
            if close := closes.get(phase.pk):
                if not _is(close.before, phase.closing_state):
                    yield _("%(phase)s did not close on the orders and votes in the record.") % name
                opening = close.step.state
        for fault in _event_faults(game, phase, expected[phase.pk]):
            yield f"{name['phase']}: {fault}"
    if not _is(played.state, game.stored_state):
        yield _("The game did not end as the replay does.")


def _expected(game: Game, first: int, played: replay.Replay) -> dict[int, list[tuple[Fact, str]]]:
    found = defaultdict(list)
    for turn in [replay.Turn(first, False, played.deal.state, played.deal), *played.turns]:
        kept = [event for event in turn.step.events if event.kind not in engine.RECEIPTS]
        for line in lines.narrate(game, kept) if kept else ():
            for audience in line.audiences if line.text else ():
                fact = Fact(line.kind, _plain(line.data), audience, turn.is_close, turn.void)
                found[turn.phase_id].append((fact, line.text))
    return found


def _event_faults(game: Game, phase: Phase, expected: list[tuple[Fact, str]]) -> Iterator[str]:
    stored = [
        (Fact(e.kind, _plain(e.data), e.audience, e.at_close, e.void), e.text)
        for e in phase.events.all()
        if e.kind not in NOT_THE_ENGINES
    ]
    missing = Counter(fact for fact, _text in expected)
    wordings = set(expected)
    rewrites = list(phase.rewrites.all())
    for fact, text in stored:
        missing[fact] -= 1
        if missing[fact] < 0:
            yield _("the replay does not bear out “%s”") % text
        elif (fact, text) not in wordings and not _may_read(game, fact, text, rewrites):
            yield _("the replay has other words for “%s”") % text
    for text in dict.fromkeys(text for fact, text in expected if missing[fact] > 0):
        yield _("only the replay has “%s”") % text


def _may_read(game: Game, fact: Fact, text: str, rewrites: Iterable[Rewrite]) -> bool:
    """A close's lines may be a moderator's own words, and a death may be told as a story (M21)."""
    tells_stories = "clues" in game.options or "hint" in game.setup.table.death_shows
    is_story = fact.kind == "died" and tells_stories
    is_drafted = fact.at_close and fact.audience != MODS
    return is_drafted and (is_story or fact.void or any(r.text == text for r in rewrites))
