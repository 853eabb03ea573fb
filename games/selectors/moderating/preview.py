"""A close before it is published: the moderators' preview, review and clue desk."""

from dataclasses import dataclass

from games import clues
from games.access import Viewer
from games.models import ALL
from games.models.record import formatted
from games.selectors.clock import close_outcome, death_stories
from games.selectors.moderating import rulings
from games.selectors.play import event_texts, people
from games.selectors.play.people import Portrait
from games.selectors.theme import reports


@dataclass(frozen=True)
class Lead:
    """A clue, what it means, and whom else it fits."""

    text: str
    why: str
    others: list[str]


@dataclass(frozen=True)
class Passage:
    key: str
    readers: str  # empty for everyone
    text: str
    shown: str
    drafted: str
    rewritten: bool
    victim: str
    killer: Portrait | None
    clue: Lead | None
    alternatives: list[Lead]
    is_themed: bool


@dataclass(frozen=True)
class Offer:
    killer: Portrait
    text: str
    verdict: str
    reason: str


@dataclass(frozen=True)
class Preview:
    title: str
    steps: list[str]
    report: list[Passage]
    messages: list[Passage]
    offers: list[Offer]
    set_aside: list[tuple[str, str, str]]  # key, the rewrite, and the line that it was for


def _lead(viewer: Viewer, story: death_stories.Story, clue: clues.Clue) -> Lead:
    alive = story.survivors - {story.killer}
    return Lead(clue.text, clue.why, [viewer.game.names[key] for key in clue.fits if key in alive])


def _passage(viewer: Viewer, passage: close_outcome.Passage) -> Passage:
    game, line, story = viewer.game, passage.line, passage.story
    killer, clue = (story.killer, story.clue) if story else (None, None)
    others = death_stories.alternatives(game, story) if story else []
    return Passage(
        passage.key,
        ", ".join(game.names[key] for key in line.audiences if key != ALL),
        line.text,
        formatted(line.html) or line.text,
        passage.drafted.text,
        passage.rewritten is not None,
        line.data["seat"] if line.kind == "died" else "",
        people.portrait(game, killer) if killer and clue else None,
        _lead(viewer, story, clue) if story and clue else None,
        [_lead(viewer, story, each) for each in others] if story else [],
        line.kind in (reports.STORY, reports.CARD),
    )


def preview(viewer: Viewer) -> Preview:
    assert viewer.moderates
    game, draft = viewer.game, close_outcome.draft(viewer.game)
    passages = [_passage(viewer, each) for each in draft.passages if each.line.text]
    offers = viewer.phase.clue_offers.select_related("killer").order_by("killer__number")
    return Preview(
        draft.title,
        [line.text for line in draft.explanation if line.text],
        [passage for passage in passages if not passage.readers],
        [passage for passage in passages if passage.readers],
        [Offer(people.portrait(game, o.killer.key), o.text, o.verdict, o.reason) for o in offers],
        [(rewrite.key, rewrite.text, rewrite.about) for rewrite in draft.set_aside],
    )


def in_brief(viewer: Viewer) -> list[str]:
    """The public lines that a close would give now, without stories.

    Empty if it cannot be resolved.
    """
    assert viewer.moderates
    step = rulings.closed(viewer.game, viewer.game.state)
    told = event_texts.narrate(viewer.game, step.events) if step else []
    return [line.text for line in told if line.is_news]
