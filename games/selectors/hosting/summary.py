"""The public facts about a game: its name, status, clock and terms."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext as _

from games.markup import Vocabulary
from games.models import Game, Phase
from games.narration.chapters.day import added_words
from games.selectors.clock import game_time
from games.selectors.customs import customs
from games.selectors.play import readiness


@dataclass(frozen=True)
class Clock:
    """The phase under way."""

    name: str
    kind: str
    serial: int
    status: str
    due_at: datetime | None
    remaining: str  # while paused
    orders_locked: bool
    stage: str  # "pregame", "twilight" or empty
    style: str  # the deadline's date format: a weekday alone is clear only within the week


@dataclass(frozen=True)
class Summary:
    slug: str
    url: str
    title: str
    setup: str
    accent: str
    status: str
    outcome: str
    is_over: bool
    is_practice: bool
    size: int
    signups_close_at: datetime | None
    clock: Clock | None
    is_public: bool
    is_queued: bool
    awaits_approval: bool
    wants_replacement: bool


# The fields that `summary` reads, for `.only()` in a list of many games.
SUMMARY_FIELDS = (
    *("slug", "title", "frozen_setup", "switches", "options", "status", "outcome", "pace", "size"),
    *("signups_close_at", "phase__kind", "phase__number", "phase__serial", "phase__status"),
    *("phase__due_at", "phase__remaining", "phase__orders_locked", "phase__stage"),
    *("visibility", "queue_rank", "awaits_approval", "wants_replacement"),
)


def summary(game: Game) -> Summary:
    return Summary(
        game.slug,
        game.get_absolute_url(),
        game.title,
        game.setup.name,
        game.setup.accent,
        game.status,
        game.outcome,
        game.is_over,
        game.pace == Game.Pace.PRACTICE,
        game.size,
        game.signups_close_at,
        _clock(game, game.phase) if game.phase and not game.is_over else None,
        game.visibility == Game.Visibility.PUBLIC,
        game.is_queued,
        game.awaits_approval,
        game.wants_replacement,
    )


def _clock(game: Game, phase: Phase) -> Clock:
    is_soon = phase.due_at is None or phase.due_at - timezone.now() < timedelta(days=5)
    return Clock(
        game_time.phase_name(game, phase),
        phase.kind,
        phase.serial,
        phase.status,
        phase.due_at,
        game_time.in_words(phase.remaining) if phase.remaining else "",
        phase.orders_locked or phase.is_pregame,
        phase.stage,
        "D H:i T" if is_soon else "j M, H:i T",
    )


def terms(game: Game) -> list[tuple[str, str]]:
    """How this game is run, for its sign-up and rules pages."""
    zone = {"zone": game.time_zone.replace("_", " ")}
    fixed = game.deadline_time and f"{time_format(game.deadline_time, 'H:i')} ({zone['zone']})"
    early = _("When every living player is ready") if readiness.ends_early(game) else ""
    phases = game.setup.table.phases
    found = [
        (_("Days"), "day" in phases and game_time.in_words(game.day_length)),
        (_("Nights"), "night" in phases and game_time.in_words(game.night_length)),
        (_("Ends early"), early),
        (_("Deadlines"), fixed),
        (_("Weekends"), game.weekends_off and _("The clock stops (%(zone)s)") % zone),
        (_("Review"), game.review_hold and _("Up to %s") % game_time.in_words(game.review_hold)),
        (_("Posts"), game.post_limit and _("At most %d a phase each") % game.post_limit),
        *customs.terms(game),
        (
            _("Prods"),
            game.prod_after and _("After %s of silence") % game_time.in_words(game.prod_after),
        ),
        (_("Edits"), not game.allows_edits and _("Not allowed")),
        (_("Names"), game.anonymous and _("Aliases, until the end")),
        (_("Series"), game.series and game.series.name),
        *added_words(Vocabulary.of(game)),
    ]
    return [(term, str(value)) for term, value in found if value]


def changes(before: list[tuple[str, str]], after: list[tuple[str, str]]) -> str:
    """The differences between two lists of terms, in words."""
    return " ".join(differences(dict(before), dict(after)).values())


def differences(before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    return {
        term: f"{term}: {after.get(term) or customs.when_absent(term)}."
        for term in {**before, **after}
        if before.get(term) != after.get(term)
    }
