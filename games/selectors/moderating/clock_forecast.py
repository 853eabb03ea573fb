"""The deadlines that would follow from a change to the clock, as its form shows them."""

import re
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from games.models import Game, Phase
from games.narration import Narrator
from games.schedule import Timer
from games.selectors.clock import game_time


@dataclass(frozen=True)
class Plan:
    """A game, its phase and its clock, as they would be after a change."""

    game: Game
    phase: Phase
    timer: Timer

    @property
    def phase_name(self) -> str:
        return game_time.phase_name(self.game, self.phase)


@dataclass(frozen=True)
class Row:
    label: str
    at: datetime
    at_once: bool = False


@dataclass(frozen=True)
class Forecast:
    now: datetime
    rows: list[
        Row
    ]  # the deadline, the ends of any twilight and hold, and the next phase's deadline
    change: str  # how the deadline differs from the present one, in words

    @property
    def mark(self) -> str:
        """The deadlines as a string that the form sends back, to say what its page was showing."""
        return " ".join(
            f"{row.at.timestamp():.0f}/{(row.at - self.now).total_seconds():.0f}"
            for row in self.rows
        )

    def matches(self, mark: str) -> bool:
        """Whether each deadline is within a minute of the one shown, or is as far off.

        A deadline can depend on the moment of saving: after a resume, or a break that starts now.
        """
        mine, shown = (re.findall(r"(\d{1,12})/(\S+)", each) for each in (self.mark, mark))
        return len(mine) == len(shown) and all(
            abs(int(at) - int(shown_at)) < 60 or left == shown_left
            for (at, left), (shown_at, shown_left) in zip(mine, shown, strict=True)
        )


def deadline(plan: Plan) -> Row:
    timer = plan.timer
    if timer.held and timer.remaining is not None:
        label = _("If resumed now, the report of %(phase)s goes out")
    elif timer.held:
        label = _("The report of %(phase)s goes out")
    elif timer.remaining is not None:
        label = _("If resumed now, %(phase)s ends")
    else:
        label = _("%(phase)s ends")
    return Row(label % {"phase": plan.phase_name}, timer.ends, timer.ends <= timer.now)


def of(plan: Plan, game: Game) -> Forecast:
    """Forecast a plan against the unchanged `game`.

    It uses only public facts, since a host may play.
    """
    timer, rows = plan.timer, [deadline(plan)]
    opens = max(timer.ends, timer.now)
    if plan.phase.is_pregame:
        label = _("%s then ends") % Narrator(game.setup, {}).phase(plan.phase.turn)
        length = plan.game.day_length if plan.phase.kind == "day" else plan.game.night_length
        rows.append(Row(label, timer.schedule.deadline(opens, length)))
        return Forecast(timer.now, rows, _change(plan, game))
    is_day = plan.phase.kind == "day" and not (plan.phase.stage or timer.held)
    if is_day and plan.game.twilight_length:
        opens = timer.schedule.after(opens, plan.game.twilight_length)
        rows.append(Row(_("Its twilight ends"), opens))
    if plan.game.review_hold and not timer.held and game.serving_moderators.exists():
        opens += plan.game.review_hold
        rows.append(Row(_("Its report goes out by"), opens))
    table = plan.game.setup.table
    if table.phase_at(table.tick(plan.phase.turn) + 1).kind == "day":
        label, length = _("If a day follows, it ends"), plan.game.day_length
    else:
        label, length = _("If a night follows, it ends"), plan.game.night_length
    rows.append(Row(label, timer.schedule.deadline(opens, length)))
    return Forecast(timer.now, rows, _change(plan, game))


def _change(plan: Plan, game: Game) -> str:
    timer = plan.timer
    if timer.remaining is not None:
        return _("Paused, with %s on the clock.") % game_time.in_words(timer.remaining)
    if game.phase is None or game.phase.due_at is None:
        return ""
    by = timer.deadline - game.phase.due_at
    if not by:
        return _("The deadline stays as it is.")
    text = _("That is %s later.") if timer.deadline > game.phase.due_at else _("That is %s sooner.")
    return text % game_time.in_words(abs(by))
