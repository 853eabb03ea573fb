"""Add and remove a game's moderators, and change its host. Every such change is public."""

from django.utils.translation import gettext as _

from games import access
from games.access import Viewer
from games.models import ALL, Game, LogLine, Moderator, QueueItem, Seat
from games.services.hosting import avoiding
from games.services.locking import Declined, LockedGame, lock
from games.services.moderating import log, queue
from games.services.notices import notifying
from games.services.thread import new_posts
from mafia_site.accounts.models import User


def announce(locked: LockedGame, text: str, reason: str = "") -> None:
    log.write(locked, LogLine.Kind.PEOPLE, text, reason)
    if locked.game.phase:
        new_posts.notice(locked, f"{text} {reason}".strip())
    locked.touch(ALL)


def _appoint(locked: LockedGame, user: User) -> None:
    game, name = locked.game, {"name": user.username}
    found = access.identify(game, user)
    if found.seat or game.signups.filter(user=user, waiting=False).exists():
        raise Declined(_("%(name)s plays in this game, and nobody can also moderate it.") % name)
    if found.moderates:
        raise Declined(_("%(name)s already moderates this game.") % name)
    if not user.is_active:
        raise Declined(_("%(name)s cannot sign in to the site.") % name)
    game.signups.filter(user=user).delete()
    Moderator.objects.create(game=game, user=user, since=locked.now)
    avoiding.tell_of(locked, user)


def add(viewer: Viewer, user: User) -> None:
    with log.managing(viewer) as locked:
        _appoint(locked, user)
        announce(locked, _("%s is now a moderator of this game.") % user.username)
        notifying.to_member(locked, user, _("You now moderate %s.") % locked.game.title)


def remove(viewer: Viewer, user: User) -> None:
    """Remove a moderator. Any moderator may step down, but only the host may remove another."""
    with log.managing(viewer) as locked:
        game = locked.game
        if user.pk == game.host_id:
            raise Declined(_("The host cannot step down. Hand the game over first."))
        if user != locked.user and not locked.viewer.hosts:
            raise Declined(_("Only the host can stand another moderator down."))
        stand_down(locked, user)


def stand_down(locked: LockedGame, user: User) -> None:
    if not locked.game.serving_moderators.filter(user=user).update(until=locked.now):
        raise Declined(_("%s does not moderate this game.") % user.username)
    announce(locked, _("%s no longer moderates this game.") % user.username)


def hand_over(viewer: Viewer, user: User) -> None:
    with log.managing(viewer) as locked:
        if not locked.viewer.hosts:
            raise Declined(_("Only the host can hand the game over."))
        if user == locked.user:
            raise Declined(_("You are the host already."))
        if not access.identify(locked.game, user).moderates:
            _appoint(locked, user)
        make_host(locked, user)


def make_host(locked: LockedGame, user: User) -> None:
    locked.game.host = user
    announce(locked, _("%s is now the host of this game.") % user.username)
    notifying.to_member(locked, user, _("You are now the host of %s.") % locked.game.title)


def take_over(viewer: Viewer, reason: str) -> None:
    """Make an administrator a moderator of the game, with a public announcement."""
    with log.managing(viewer, as_moderator=False) as locked:
        game, user = locked.game, locked.user
        assert user is not None
        assert user.is_staff
        notifying.to_moderators(locked, _("An administrator has taken over %s.") % game.title)
        _appoint(locked, user)
        if not game.host_plays:
            game.host = user
        text = _("%s, an administrator, has stepped in as moderator.") % user.username
        announce(locked, text, reason)


def tell_moderators_of(user: User, text: str) -> None:
    """Tell the moderators of each running game that this member has a part in."""
    for game in running_games_of(user):
        with lock(game.pk) as locked:
            found = access.identify(locked.game, user)
            if found.seat or found.moderates:
                queue_account_news(locked, found.seat, text)


def queue_account_news(locked: LockedGame, seat: Seat | None, text: str) -> None:
    """Put news of an account in the moderators' queue. `seat` is None for a moderator's account."""
    queue.add(locked, QueueItem.Kind.ACCOUNT, seat=seat, text=text)


def wake_pages_of(user: User) -> None:
    """Make the member's open pages check again who is signed in.

    `quick_poll` never checks, so a page would otherwise go on showing secrets after a sign-out.
    """
    for game in running_games_of(user):
        with lock(game.pk) as locked:
            found = access.identify(locked.game, user)
            if found.seat or found.moderates:
                locked.touch(found.audience)


def running_games_of(user: User) -> list[Game]:
    """The member's running games, sorted so that transactions lock them in the same order."""
    return list(access.games_of(user).filter(status=Game.Status.RUNNING).order_by("pk"))
