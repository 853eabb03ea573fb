"""The lists on the home page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import access
from games.models import PHASE_STATES, Game, Signup
from games.selectors.filling import coming
from games.selectors.hosting import fair_shares
from games.selectors.hosting.summary import SUMMARY_FIELDS, Summary, summary
from games.selectors.moderating import queue
from games.selectors.play import duties
from games.selectors.thread import paging
from mafia_site.accounts.models import User

SHOWN = 12
NEXT = 3  # of the coming games
WEIGHED = 150  # only the newest this many are considered, to bound the page's cost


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
    coming: list[Listed]
    wanting: list[Listed]  # a replacement

    @property
    def moderating(self) -> bool:
        return any(each.moderating for each in self.mine)


def _listed(games: QuerySet[Game], most: int = SHOWN) -> list[Listed]:
    return [Listed(summary(game)) for game in games.only(*SUMMARY_FIELDS)[:most]]


def _shared_out(games: QuerySet[Game], order: str) -> QuerySet[Game]:
    newest = access.public_games().filter(pk__in=games.order_by(order).values("pk")[:WEIGHED])
    return fair_shares.in_rounds(newest, fair_shares.MAKER, order)


def _joined(games: Sequence[Game]) -> Counter[int]:
    """How many seats are taken in each game that has not started, by game id."""
    signups = Signup.objects.filter(game__in=[g for g in games if not g.phase_id], waiting=False)
    return Counter(signups.order_by().values_list("game", flat=True))


def lobby(user: User | None, mark: paging.LateMark | None = None) -> Lobby:
    public = access.public_games()
    mine = access.games_of(user).defer(*PHASE_STATES) if user else Game.objects.none()
    live = list(mine.filter(status__in=Game.LIVE).order_by("phase__due_at", "created_at"))
    others = public.exclude(pk__in=[game.pk for game in live]).filter(queue_rank=None)
    signing_up, running = (
        _shared_out(others.filter(status=status), "-created_at") for status in Game.LIVE
    )
    recruiting = list(signing_up.only(*SUMMARY_FIELDS)[:SHOWN])
    joined = _joined([*live, *recruiting])
    my_past, anyone_s = (games.filter(status=Game.Status.ENDED) for games in (mine, public))
    wanting = public.filter(status=Game.Status.RUNNING, wants_replacement=True)
    return Lobby(
        sorted((_mine(g, user, joined[g.pk], mark) for g in live), key=lambda g: not g.needs),
        [Listed(summary(game), joined[game.pk]) for game in recruiting],
        _listed(running),
        _listed(my_past.order_by("-ended_at").defer(None))
        or _listed(_shared_out(anyone_s, "-ended_at")),
        _listed(coming.approved().select_related("phase"), NEXT),
        _listed(_shared_out(wanting, "-created_at")),
    )


def _mine(game: Game, user: User | None, joined: int, mark: paging.LateMark | None) -> Listed:
    viewer = access.identify(game, user)
    if game.phase is None:
        return Listed(summary(game), joined, _("Moderating") if viewer.moderates else _("Joined"))
    paging.take_as_read(viewer, mark)
    unread = sum(tab.unread for tab in paging.tabs(viewer))
    if viewer.moderates:
        waiting = len(queue.of_game(viewer))
        needs = ngettext("%d thing needs you", "%d things need you", waiting) % waiting
        return Listed(summary(game), 0, _("Moderating"), [needs] if waiting else [], unread, True)
    own = viewer.perspective.own
    part = _("On the waiting list") if own is None else _("Playing") if own.alive else _("Dead")
    return Listed(summary(game), 0, part, [duty.text for duty in duties.owed(viewer)], unread)
