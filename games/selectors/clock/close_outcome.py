"""Draft what closing the current phase would publish.

The preview, the review and the close all use this. The same state, dice and rewrites always give
the same draft, so none of it is stored before publication.
"""

import hashlib
import json
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games import engine, resolving
from games.models import ALL, MODS, ClueOffer, Game, Rewrite
from games.narration import Narrator
from games.selectors.clock import death_stories
from games.selectors.clock.death_stories import Story
from games.selectors.play import event_texts
from games.selectors.play.event_texts import Line
from games.selectors.theme import reports


@dataclass(frozen=True)
class Passage:
    """A line of the close that players will read, and that the moderators may rewrite."""

    key: str  # empty for a line that was written elsewhere, and cannot be rewritten here
    drafted: Line
    rewritten: Rewrite | None
    story: Story | None = None

    @property
    def line(self) -> Line:
        if self.rewritten is None:
            return self.drafted
        return replace(self.drafted, text=self.rewritten.text, html=self.rewritten.html)


@dataclass(frozen=True)
class Draft:
    step: engine.Step
    title: str
    passages: list[Passage]
    explanation: list[Line]
    set_aside: list[Rewrite]  # rewrites of outcomes that have since changed

    @property
    def lines(self) -> list[Line]:
        return [*(passage.line for passage in self.passages), *self.explanation]


def _key(*outcome: object) -> str:
    return hashlib.sha256(json.dumps(outcome, sort_keys=True).encode()).hexdigest()[:32]


def draft(game: Game) -> Draft:
    assert game.phase is not None
    step = resolving.resolve(game.state, game.dice)
    told = event_texts.narrate(game, step.events)
    rewrites = {rewrite.key: rewrite for rewrite in Rewrite.objects.filter(phase=game.phase)}
    texts = {key: rewrite.text for key, rewrite in rewrites.items()}
    by_victim = death_stories.tell(game, step)

    passages = [Passage("", line, None) for line in reports.of_the_close(game)]
    explanation = [line for line in told if line.audiences == (MODS,)]
    for line in _with_extra_clues(game, step, [t for t in told if t.audiences != (MODS,)]):
        story = by_victim.get(line.data["seat"]) if line.kind == "died" else None
        # A story holds a clue to the killer, so a change of killer must void its rewrite.
        key = _key(line.kind, line.audiences, dict(line.data), story and story.killer)
        if story:
            line = replace(line, text=story.told_with(line.text))
            explanation += death_stories.clue_lines(game, story, texts.get(key))
        own = Passage(key, line, rewrites.get(key), story)
        shown = own.line
        for each in reports.around_a_death(game, step, shown):
            passages.append(own if each is shown else Passage("", each, None))

    used = {passage.key for passage in passages}
    phase = Narrator(game.setup, game.names).phase(game.phase.turn)
    title = _("Dawn after %(phase)s") if game.phase.kind == "night" else _("Dusk of %(phase)s")
    unused = [rewrite for key, rewrite in rewrites.items() if key not in used]
    return Draft(step, title % {"phase": phase}, passages, explanation, unused)


def _with_extra_clues(game: Game, step: engine.Step, told: list[Line]) -> list[Line]:
    """Add the killers' approved clues, even for failed kills, in alphabetical order (M22)."""
    assert game.phase is not None
    if "extra-clues" not in game.options:
        return told
    lapsed = {death.seat for death in step.deaths if death.cause == "modkill"}
    approved = game.phase.clue_offers.filter(verdict=ClueOffer.Verdict.APPROVED)
    offers = approved.select_related("killer")
    texts = sorted(offer.text for offer in offers if offer.killer.key not in lapsed)
    clues = [
        Line("extra-clue", (ALL,), _("Left behind in the night: %s") % text, {"clue": text})
        for text in texts
    ]
    end = next((i for i, line in enumerate(told) if line.kind == "ended"), len(told))
    return [*told[:end], *clues, *told[end:]]
