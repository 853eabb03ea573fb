"""Keep a member's avoid list, and warn them by it.

Nothing here touches a game or writes to its log: nobody else may learn that a list exists.
"""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Avoidance, Game
from games.selectors.hosting import avoided, company
from games.services import limits
from games.services.locking import Declined, LockedGame
from mafia_site.accounts.models import Notice, User
from mafia_site.accounts.notices import notify_all


class Unwarned(Declined):
    """The member must first confirm that they will play with someone on their list."""


@transaction.atomic
def add(user: User, other: User) -> None:
    if other == user:
        raise Declined(_("You cannot avoid yourself."))
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    theirs = Avoidance.objects.filter(user=user)
    if not theirs.filter(avoided=other).exists():
        limits.AVOIDED.require_room(theirs)
        Avoidance.objects.create(user=user, avoided=other, at=timezone.now())


def remove(user: User, name: str) -> None:
    Avoidance.objects.filter(user=user, avoided__in=User.objects.named(name)).delete()


def require_warned(locked: LockedGame, despite: Collection[str]) -> None:
    """`despite` holds the ids of those whom the member's page warned them of."""
    assert locked.user is not None
    if any(str(each.member) not in despite for each in avoided.in_game(locked.game, locked.user)):
        raise Unwarned(_("Someone on your avoid list is in this game. Confirm that you will play."))


def tell_of(locked: LockedGame, newcomer: User) -> None:
    """Tell those in the game who avoid the newcomer and can see them there, once for each game."""
    game = locked.game
    if game.pace == Game.Pace.PRACTICE:
        return
    present, topic = company.of(game), f"{game.slug}/avoided/{newcomer.pk}"
    told = Notice.objects.filter(user__in=present.everyone, topic=topic).values("user")
    avoiders = Avoidance.objects.filter(avoided=newcomer, user__in=present.everyone)
    untold = avoiders.exclude(user__in=told).values_list("user", flat=True)
    text = _("%(name)s, who is on your avoid list, has joined %(game)s.")
    notify_all(
        [member for member in untold if newcomer.pk in present.seen_by(member)],
        text % {"name": newcomer.username, "game": game.title},
        game.url,
        topic,
    )
