"""Who may take a seat (C19)."""

from django.utils.translation import gettext as _

from games.access import Viewer
from games.models import Game, QueueItem, Tenure
from mafia_site.accounts.models import User


def why_not(game: Game, user: User) -> str:
    name = {"name": user.username}
    if not user.is_active:
        return _("%(name)s cannot sign in to the site.") % name
    if game.serving_moderators.filter(user=user).exists():
        return _("%(name)s moderates this game, and nobody can both play and moderate.") % name
    if game.moderators.filter(user=user).exists():
        return _("%(name)s has moderated this game, and so has seen its secrets.") % name
    if Tenure.objects.filter(seat__game=game, user=user).exists():
        return _("%(name)s has held a seat in this game, and so has seen its secrets.") % name
    return ""


def is_asked_for(viewer: Viewer) -> bool:
    asked = viewer.game.queue.filter(kind=QueueItem.Kind.REPLACEMENT, raised_by=viewer.user)
    return viewer.user is not None and asked.filter(settled_at=None).exists()
