"""The queue of coming games: who is in it, in what order, and what each waits for."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from games.selectors.clock import game_time
from games.selectors.hosting.summary import Summary, summary
from mafia_site.accounts.models import SitePolicy

PAGE = 50


@dataclass(frozen=True)
class Coming:
    game: Summary
    host: str
    description: str
    place: int


@dataclass(frozen=True)
class Standing:
    """Where one queued game stands."""

    place: int | None  # None until it is approved
    waits_for: str
    signups_last: str


def queued() -> QuerySet[Game]:
    return Game.objects.filter(queue_rank__isnull=False).order_by("queue_rank", "pk")


def approved() -> QuerySet[Game]:
    return queued().filter(awaits_approval=False)


def unapproved() -> QuerySet[Game]:
    return queued().filter(awaits_approval=True)


def taking_signups() -> QuerySet[Game]:
    """The games that count against the cap."""
    public = Game.objects.filter(status=Game.Status.SIGNUP, visibility=Game.Visibility.PUBLIC)
    return public.filter(queue_rank=None)


def has_room(rules: SitePolicy) -> bool:
    return rules.signups_cap is None or taking_signups().count() < rules.signups_cap


def listed(games: Iterable[Game], first: int = 1) -> list[Coming]:
    return [
        Coming(summary(game), game.host.username if game.host else "", game.description, place)
        for place, game in enumerate(games, first)
    ]


def page(games: QuerySet[Game], number: str | None) -> Page[Any]:
    """A page of `Coming`."""
    found: Page[Any] = Paginator(games.select_related("host"), PAGE).get_page(number)
    found.object_list = listed(found, found.start_index())
    return found


def rules_in_words(rules: SitePolicy) -> str:
    """Empty if the site has no queue."""
    sentences = []
    if rules.approves_games:
        sentences.append(_("An administrator approves each public game before its sign-ups open."))
    if cap := rules.signups_cap:
        text = ngettext(
            "Only %d public game takes sign-ups at a time, and the rest wait their turn.",
            "Only %d public games take sign-ups at a time, and the rest wait their turn.",
            cap,
        )
        sentences.append(text % cap)
    return " ".join(sentences)


def standing(game: Game) -> Standing | None:
    if game.queue_rank is None:
        return None
    length = game_time.in_words(game.signup_length) if game.signup_length else ""
    if game.awaits_approval:
        text = _("It waits for an administrator to approve it, and until then is not listed.")
        return Standing(None, text, length)
    ahead = approved().filter(queue_rank__lt=game.queue_rank).count()
    text = _("Its sign-ups open by themselves when a place comes free.")
    if ahead:
        text = ngettext(
            "Its sign-ups open by themselves after those of the %d game ahead of it.",
            "Its sign-ups open by themselves after those of the %d games ahead of it.",
            ahead,
        )
        text %= ahead
    return Standing(ahead + 1, text, length)
