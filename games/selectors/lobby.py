"""The lists on the home page."""

from dataclasses import dataclass, field

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import access
from games.models import Game
from games.selectors import duties, thread
from games.selectors.moderating import queue
from games.selectors.summary import Summary, summary
from mafia_site.accounts.models import User

SHOWN = 12
LIVE = (Game.Status.SIGNUP, Game.Status.RUNNING)


@dataclass(frozen=True)
class Listed:
    game: Summary
    joined: int = 0
    part: str = ""
    needs: list[str] = field(default_factory=list)
    unread: int = 0
    moderating: bool = False


@dataclass(frozen=True)
class Lobby:
    mine: list[Listed]
    open: list[Listed]
    to_watch: list[Listed]
    finished: list[Listed]

    @property
    def moderating(self) -> bool:
        return any(each.moderating for each in self.mine)


def _listed(games: QuerySet[Game]) -> list[Listed]:
    return [Listed(summary(game)) for game in games.defer("stored_state")[:SHOWN]]


def _joined(games: QuerySet[Game]) -> list[tuple[Game, int]]:
    counted = games.annotate(joined=Count("signups", filter=Q(signups__waiting=False)))
    return [(game, game.joined) for game in counted]


def lobby(user: User | None) -> Lobby:
    public = access.public_games().order_by("-created_at")
    mine = access.games_of(user) if user else Game.objects.none()
    live = _joined(mine.filter(status__in=LIVE).order_by("phase__due_at", "created_at"))
    others = public.exclude(pk__in=[game.pk for game, _joined_so_far in live])
    first = others.filter(status=Game.Status.SIGNUP).values_list("pk", flat=True)[:SHOWN]
    over = (mine if user else public).filter(status=Game.Status.ENDED).order_by("-ended_at")
    return Lobby(
        sorted((_mine(game, user, joined) for game, joined in live), key=lambda g: not g.needs),
        [Listed(summary(game), joined) for game, joined in _joined(public.filter(pk__in=[*first]))],
        _listed(others.filter(status=Game.Status.RUNNING)),
        _listed(over) or _listed(public.filter(status=Game.Status.ENDED)),
    )


def _mine(game: Game, user: User | None, joined: int) -> Listed:
    viewer = access.identify(game, user)
    if game.phase is None:
        return Listed(summary(game), joined, _("Moderating") if viewer.moderates else _("Joined"))
    unread = sum(tab.unread for tab in thread.tabs(viewer))
    if viewer.moderates:
        waiting = len(queue.of_game(viewer))
        needs = ngettext("%d thing needs you", "%d things need you", waiting) % waiting
        return Listed(summary(game), 0, _("Moderating"), [needs] if waiting else [], unread, True)
    own = viewer.perspective.own
    part = _("On the waiting list") if own is None else _("Playing") if own.alive else _("Dead")
    return Listed(summary(game), 0, part, [duty.text for duty in duties.owed(viewer)], unread)
