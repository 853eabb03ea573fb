"""The text of calls for players, and of news from the queue."""

from collections.abc import Mapping
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Game
from games.selectors.filling import coming
from mafia_site.accounts.models import User
from mafia_site.notifications.letters import Letter
from mafia_site.notifications.models import Kind

WRITER = "filling"


def of_a_call(kind: str, game: Game) -> Letter | None:
    """None if the game no longer wants what the call asked for."""
    is_public = game.visibility == Game.Visibility.PUBLIC
    is_open = game.status == Game.Status.SIGNUP and not game.is_queued
    if kind == Kind.REPLACEMENT and is_public and game.wants_replacement:
        detail = _("You can offer to take a seat from its list of players.")
        return Letter(_("%s wants a replacement.") % game.title, detail, f"{game.url}?tab=players")
    if kind == Kind.NEW_GAME and is_public and is_open:
        return Letter(_("%s is open for sign-ups.") % game.title, _about(game), game.url)
    if kind == Kind.INVITED and is_open and game.invites_from:
        text = _("%(old)s is being run again, and you are invited: %(new)s is open for sign-ups.")
        path = game.url if is_public else reverse("game_invitation", args=[game.invitation])
        return Letter(text % {"old": game.invites_from, "new": game}, _about(game), path)
    return None


def _about(game: Game) -> str:
    return _("%(setup)s, for %(size)d players.") % {"setup": game.setup.name, "size": game.size}


def to_administrators() -> Letter:
    detail = _("Its sign-ups cannot open until you or another administrator approves it.")
    return Letter(_("A game is waiting for approval."), detail, reverse("admin_queue"))


def write(kind: str, about: Mapping[str, Any], user: User) -> Letter | None:
    """Write a letter as it is about to be sent: see `notifications.letters.Writer`."""
    if "game" not in about:
        return to_administrators() if user.is_staff and coming.unapproved().exists() else None
    game = Game.objects.filter(pk=about["game"]).first()
    if game is None:
        return None
    if kind != Kind.QUEUE:
        return of_a_call(kind, game)
    is_current = [game.status, game.is_queued] == about["while"]
    return Letter(about["text"], _about(game), game.url) if is_current else None
