"""Who has first-night immunity, and why (M27)."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import ALL, Event, Game, Moderator, Signup, Tenure

MISSED = 3


@dataclass(frozen=True)
class Standing:
    signup: int
    name: str
    reasons: list[str]
    overruled: bool
    immune: bool


def review(game: Game, signups: Sequence[Signup]) -> list[Standing]:
    if "first-night-immunity" not in game.options:
        return []
    reasons = _reasons(game, [signup.user_id for signup in signups if signup.user_id])
    found = []
    for signup in signups:
        why = reasons.get(signup.user_id or 0, [])
        immune = bool(why) if signup.immune is None else signup.immune
        found.append(Standing(signup.pk, str(signup), why, immune != bool(why), immune))
    return found


def _reasons(game: Game, members: list[int]) -> dict[int, list[str]]:
    if game.series is None:
        return {}
    finished = game.series.games.filter(status=Game.Status.ENDED).order_by("-ended_at")
    last = list(finished[:MISSED])
    if not last:
        return {}  # in a series' first game nearly everyone is new

    previous, held = last[0], Tenure.objects.filter(user__in=members)
    real = held.exclude(seat__game__pace=Game.Pace.PRACTICE).exclude(seat__game=game)
    # A seat in an anonymous game that is still running is a secret of that game.
    real = real.exclude(seat__game__anonymous=True, seat__game__status=Game.Status.RUNNING)
    veterans = set(real.values_list("user", flat=True))
    recent = set(held.filter(seat__game__in=last).values_list("user", flat=True))
    recent.update(Moderator.objects.filter(game__in=last).values_list("user", flat=True))
    leaders = set(previous.moderators.values_list("user", flat=True))
    victims = _killed_on_the_first_night(previous)

    found = {}
    for member in members:
        tests = [
            (member in victims, _("Killed on the first night of the previous game")),
            (member in leaders, _("Moderated the previous game")),
            (member not in veterans, _("In their first game on the site")),
            (
                member in veterans and member not in recent and len(last) == MISSED,
                _("Missed the last three games or more"),
            ),
        ]
        found[member] = [reason for holds, reason in tests if holds]
    return found


def _killed_on_the_first_night(game: Game) -> set[int | None]:
    deaths = Event.objects.filter(
        game=game, audience=ALL, kind="died", at_close=True, void=False
    ).filter(phase__kind="night", phase__number=1)
    seen = {each.seat: each for each in Viewer(game, None, moderates=True).perspective.secrets}
    rows = list(deaths.values_list("data", "phase__published_at"))
    if not rows:
        return set()
    dawn = rows[0][1]
    killed = [int(data["seat"]) for data, _dawn in rows if not seen[data["seat"]].modkilled]
    held = Tenure.objects.filter(seat__game=game, seat__number__in=killed, since__lte=dawn)
    return set(held.exclude(until__lt=dawn).values_list("user", flat=True))
