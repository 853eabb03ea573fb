"""Upcoming deadlines: the ones due a reminder, and the ones in a member's calendar."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, OuterRef, Q
from django.utils.translation import gettext as _

from games import access
from games.models import ALL, Entry, Game, Phase, Signup, Tenure
from games.selectors.clock import game_time
from mafia_site.accounts.models import User

LONGEST_WARNING = timedelta(hours=3)


@dataclass(frozen=True)
class Deadline:
    key: str  # stays the same when the deadline moves
    text: str
    at: datetime
    path: str
    version: int  # rises with every public change to the game, such as a moved deadline


def reminder_time(opened_at: datetime, deadline: datetime) -> datetime:
    return deadline - min(LONGEST_WARNING, (deadline - opened_at) / 4)


def near(now: datetime, *, game_id: int | None = None) -> dict[str, int]:
    """The ids of the games whose reminder is due, each keyed by a name unique to that reminder."""
    members = Tenure.objects.filter(seat__game=OuterRef("game"), until=None, user__isnull=False)
    phases = Phase.objects.filter(
        Exists(members), status=Phase.Status.OPEN, due_at__gt=now, due_at__lte=now + LONGEST_WARNING
    ).exclude(Q(game__pace=Game.Pace.PRACTICE) | Q(stage=Phase.Stage.TWILIGHT))
    # Closes are counted into the name, so that a phase reopened by an undo gets a new reminder.
    rows = (
        (phases if game_id is None else phases.filter(game=game_id))
        .values("game", "game__slug", "serial", "stage", "opened_at", "deadline")
        .annotate(closes=Count("entries", filter=Q(entries__kind=Entry.Kind.CLOSE)))
    )
    return {
        f"{row['game__slug']}/reminder/{row['serial']}.{row['closes']}{row['stage']}": row["game"]
        for row in rows
        if reminder_time(row["opened_at"], row["deadline"]) <= now
    }


def of(user: User) -> list[Deadline]:
    """The deadlines of a member's games, using only public facts. A paused phase has none."""
    # In a running game, a sign-up is only a place on the waiting list.
    waits_for = Signup.objects.filter(user=user, game__status=Game.Status.RUNNING).values("game")
    games = access.games_of(user).exclude(pace=Game.Pace.PRACTICE).exclude(pk__in=waits_for)
    found = []
    for game in games.filter(status__in=Game.LIVE):
        phase, path, names = game.phase, game.get_absolute_url(), {"game": game.title}
        version = game.pulses.get(ALL, 0)
        if phase is None and game.signups_close_at:
            text = _("Sign-ups for %(game)s close") % names
            key = f"{game.slug}-signups"
            found.append(Deadline(key, text, game.signups_close_at, path, version))
        elif phase and phase.status == Phase.Status.OPEN:
            names["phase"] = game_time.phase_name(game, phase)
            text = _("%(phase)s of %(game)s ends") % names
            key = f"{game.slug}-{phase.serial}"
            found.append(Deadline(key, text, phase.deadline, path, version))
    return sorted(found, key=lambda each: (each.at, each.text))
