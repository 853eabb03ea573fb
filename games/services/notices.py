"""Tell members, on the site, that a game has something for them. Never what (C20)."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.models import Game, Post, Seat, Tenure
from games.services.table import Table
from mafia_site.accounts.models import User
from mafia_site.accounts.notices import notify


def to_member(table: Table, user: User, text: str) -> None:
    if table.game.pace != Game.Pace.PRACTICE:
        notify(user, text, table.game.get_absolute_url())


def to_players(table: Table, text: str, *, only: Seat | None = None) -> None:
    held = Tenure.objects.filter(seat__game=table.game, until=None).select_related("user")
    for tenure in held.filter(seat=only) if only else held:
        if tenure.user:
            to_member(table, tenure.user, text)


def to_moderators(table: Table, text: str) -> None:
    for moderator in table.game.moderators.filter(until=None).select_related("user"):
        to_member(table, moderator.user, text)


def of_a_message(table: Table, seat: Seat) -> None:
    text = _("The moderators of %(game)s have written to you.") % {"game": table.game.title}
    to_players(table, text, only=seat)


def of_the_start(table: Table) -> None:
    to_players(table, _("%(game)s has begun. Read your role.") % {"game": table.game.title})


def of_a_new_phase(table: Table) -> None:
    names = {"game": table.game.title, "phase": table.phase_name}
    to_players(table, _("%(phase)s of %(game)s has begun.") % names)


def of_a_prod(table: Table, seat: Seat) -> None:
    to_players(table, _("You have been prodded in %s.") % table.game.title, only=seat)


def of_mentions(table: Table, post: Post, seats: Iterable[Seat]) -> None:
    """`seats` can all read the post."""
    for seat in seats:
        to_players(table, _("You were mentioned in %s.") % table.game.title, only=seat)
