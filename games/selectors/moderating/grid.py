"""The moderators' seat grid. Its queries do not grow with the number of seats."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Count
from django.utils.translation import gettext as _

from games import engine
from games.access import Viewer
from games.models import THREAD, Absence, LogLine, Tenure, line_of
from games.selectors.clock import game_time
from games.selectors.play import people, readiness
from games.selectors.play.people import Face


@dataclass(frozen=True)
class Row:
    face: Face
    member: str  # the player's username, if it differs from the seat's name
    role: str
    icon: str
    team: str
    alive: bool
    modkilled: bool
    buried: bool
    silenced: bool
    fate: str
    traits: list[tuple[str, int]]
    orders: list[tuple[str, str]]  # each with who gave it, if not the seat itself
    could_act: bool
    ballot_shown: str
    ballot_cast: str
    ballot_final: str
    ready: bool
    posts: int
    last_post_at: datetime | None
    away: bool
    away_note: str
    warnings: int
    prods: int
    notes: str
    line: str


def rows(viewer: Viewer) -> list[Row]:
    assert viewer.moderates
    game, phase, seen, narrator = viewer.game, viewer.phase, viewer.perspective, viewer.narrator
    written = phase.posts.filter(channel=THREAD).values_list("seat").annotate(n=Count("pk"))
    posts = dict(written.order_by())
    logged = game.log.values_list("seat", "kind").annotate(n=Count("pk")).order_by()
    log_counts = {(seat, kind): n for seat, kind, n in logged}
    absences = Absence.objects.filter(seat__game=game, day=game_time.current_day(game))
    away = dict(absences.values_list("seat", "note"))
    held = Tenure.objects.filter(seat__game=game, until=None)
    members = defaultdict[int, list[str]](list)
    for holds, name in held.order_by("is_second").values_list("seat", "user__username"):
        members[holds] += [name] if name else []
    ready = set(phase.ready_marks.values_list("seat", flat=True))
    alive = {each.seat: each.alive for each in seen.seats}
    sheet = {row.actor: row for row in seen.sheet}
    lines = {channel.key: channel for channel in viewer.channels}

    def option(ballot: str | None) -> str:
        return narrator.option(ballot) if ballot else ""

    def row(secret: engine.SeatSecrets) -> Row:
        seat, casting = game.roster[secret.seat], secret.casting
        mine = sheet.get(seat.key, engine.SheetRow(seat.key, (), ()))
        return Row(
            face=replace(people.face(game, seat), is_bot=seat.is_bot),
            member="" if members[seat.pk] == [seat.name] else " & ".join(members[seat.pk]),
            role=narrator.identity(engine.Identity(None, casting.role, casting.overlays)),
            icon=game.setup.roles[casting.role].icon,
            team=game.setup.teams[casting.team].name,
            alive=alive[seat.key],
            modkilled=secret.modkilled,
            buried=secret.buried,
            silenced=secret.silenced,
            fate=secret.fate or "",
            traits=[(game.setup.traits[h.trait].name, h.count) for h in secret.effects],
            orders=[(narrator.order(each.order), _giver(viewer, each)) for each in mine.standing],
            could_act=any(status.refusal is None for status in mine.abilities),
            ballot_shown=option(secret.ballot_shown),
            ballot_cast=option(secret.ballot_cast),
            ballot_final=option(secret.ballot_final),
            ready=seat.pk in ready and readiness.ends_early(game),
            posts=posts.get(seat.pk, 0),
            last_post_at=seat.last_post_at,
            away=seat.pk in away,
            away_note=away.get(seat.pk, ""),
            warnings=log_counts.get((seat.pk, LogLine.Kind.WARNING), 0),
            prods=log_counts.get((seat.pk, LogLine.Kind.PROD), 0),
            notes=seat.notes,
            line=lines[line_of(seat.key, seat.handovers)].url,
        )

    return [row(secret) for secret in seen.secrets]


def unheard(viewer: Viewer, rows: list[Row]) -> list[Face]:
    """The players who will be due a modkill or replacement unless they post more today (M26)."""
    if viewer.phase.kind != "day" or viewer.phase.is_pregame:
        return []
    short = [row for row in rows if row.alive and row.posts < viewer.game.fewest_posts]
    return [row.face for row in short if not (row.away or row.silenced or row.face.is_bot)]


def _giver(viewer: Viewer, standing: engine.StandingOrder) -> str:
    order = standing.order
    if standing.by_moderator:
        return _("a moderator")
    return "" if order.giver == order.actor else viewer.game.names[order.giver]
