"""Joining and leaving a game, and the host's control of its sign-ups."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games import access, personas
from games.access import Viewer
from games.models import ALL, MODS, Game, LogLine, Signup
from games.selectors.hosting import draft, profiles
from games.selectors.play import replacements
from games.services import limits
from games.services.hosting import avoiding, sharing, starting
from games.services.locking import Declined, LockedGame, locked_for
from games.services.moderating import log
from games.services.notices import notifying
from mafia_site.accounts.models import User


class ProfileTooBare(Declined):
    """The member must add to their profile first (M23)."""


def require_signups_open(locked: LockedGame) -> None:
    game = locked.game
    closed = game.signups_close_at is not None and game.signups_close_at <= locked.now
    if game.status != Game.Status.SIGNUP or closed:
        raise Declined(_("Sign-ups for this game have closed."))


def require_out_of_the_queue(locked: LockedGame) -> None:
    if locked.game.is_queued:
        raise Declined(_("This game is waiting in the queue, so its sign-ups are not open yet."))


@contextmanager
def hosting(viewer: Viewer) -> Iterator[LockedGame]:
    with locked_for(viewer) as locked:
        if not (locked.viewer.hosts or locked.viewer.moderates):
            raise Declined(_("You no longer host this game."))
        require_signups_open(locked)
        locked.touch(ALL)
        yield locked


def join(viewer: Viewer, despite: Collection[str] = ()) -> None:
    """Take a seat; or a place on the waiting list, if the game is full or under way."""
    with locked_for(viewer) as locked:
        enrol(locked, despite)


def require_eligible(locked: LockedGame) -> None:
    """Decline unless whoever is asking may play in this game."""
    game, user = locked.game, locked.user
    assert user is not None
    require_out_of_the_queue(locked)
    if why_not := replacements.why_not(game, user, to_them=True):
        raise Declined(why_not)
    joined = access.games_of(user).filter(status__in=Game.LIVE).exclude(moderators__user=user)
    limits.GAMES_JOINED.require_room(joined.exclude(pace=Game.Pace.PRACTICE))
    if game.status != Game.Status.RUNNING:
        require_signups_open(locked)
        if lacking := profiles.lacking(game, profiles.of_member(user)):
            raise ProfileTooBare(
                _("This game draws its clues from profiles, and yours is too bare. Add %(what)s.")
                % {"what": "; ".join(lacking)}
            )


def enrol(locked: LockedGame, despite: Collection[str] = ()) -> None:
    game, user = locked.game, locked.user
    assert user is not None
    if locked.viewer.seat or game.signups.filter(user=user).exists():
        return
    require_eligible(locked)
    avoiding.require_warned(locked, despite)
    running = game.status == Game.Status.RUNNING
    waiting = running or len(starting.seated(game)) >= game.size
    Signup.objects.create(
        game=game, user=user, profile=profiles.of_member(user), waiting=waiting, at=locked.now
    )
    locked.touch(MODS if running else ALL)
    if game.wants_replacement:
        notifying.of_a_volunteer(locked)
    if not waiting:
        start_if_full(locked)
    avoiding.tell_of(locked, user)  # After any start, which may have put them behind an alias.


def leave(viewer: Viewer) -> None:
    with locked_for(viewer) as locked:
        if locked.viewer.seat:
            raise Declined(_("The game has begun. Ask the moderators to replace you."))
        if locked.viewer.hosts and locked.game.host_plays:
            raise Declined(_("You host this game as a player. To leave it, call it off."))
        assert locked.user is not None
        drop(locked, locked.user)


def drop(locked: LockedGame, user: User) -> None:
    """Take a member off the list. Once the game has begun, only its moderators see that list."""
    if signup := locked.game.signups.filter(user=user).first():
        sharing.before_leaving(locked, signup)
        signup.delete()
    if locked.game.status == Game.Status.SIGNUP:
        fill_from_waiting_list(locked)
        locked.touch(ALL)
    else:
        locked.touch(MODS)


def fill_from_waiting_list(locked: LockedGame) -> None:
    game = locked.game
    free = 0 if game.is_queued else max(game.size - len(starting.seated(game)), 0)
    for signup in game.signups.filter(waiting=True, shares=None)[:free]:
        signup.waiting = False
        signup.save()
        if signup.user:
            text = _("A seat in %(game)s has come free, and it is yours.") % {"game": game.title}
            notifying.to_member(locked, signup.user, text)
            avoiding.tell_of(locked, signup.user)


def start_if_full(locked: LockedGame) -> None:
    """A draft holds the start until everyone has answered, so that the last to join can too."""
    game = locked.game
    is_full = game.starts_when_full and len(starting.seated(game)) >= game.size
    if is_full and not game.is_queued and not draft.awaits_a_player(game):
        starting.start(locked)


def wish(viewer: Viewer, wishes: Mapping[str, Sequence[str]]) -> None:
    with locked_for(viewer) as locked:
        require_signups_open(locked)
        if (signup := draft.own_signup(locked.viewer)) is None:
            raise Declined(_("You are no longer signed up for a draft in this game."))
        signup.wishes = dict(wishes)
        signup.save()
        start_if_full(locked)


def seat_bots(locked: LockedGame) -> None:
    game = locked.game
    signups = starting.seated(game)
    invented = personas.invent(
        game.size - len(signups), taken=[str(each) for each in signups], rng=random.Random()
    )
    Signup.objects.bulk_create(Signup(game=game, profile=each, at=locked.now) for each in invented)


def fill_with_bots(viewer: Viewer) -> None:
    with hosting(viewer) as locked:
        require_out_of_the_queue(locked)
        seat_bots(locked)
        start_if_full(locked)


def remove_bots(viewer: Viewer) -> None:
    with hosting(viewer) as locked:
        locked.game.signups.filter(user=None).delete()
        fill_from_waiting_list(locked)


def _signup(locked: LockedGame, name: str) -> Signup:
    for signup in locked.game.signups.select_related("user"):
        if str(signup) == name:
            return signup
    raise Declined(_("%(name)s is no longer signed up.") % {"name": name})


def remove(viewer: Viewer, name: str) -> None:
    with hosting(viewer) as locked:
        signup = _signup(locked, name)
        if signup.user == locked.game.host and signup.user is not None:
            raise Declined(_("A host who plays cannot leave. Call the game off instead."))
        sharing.before_leaving(locked, signup)
        signup.delete()
        if signup.user:
            text = _("The host took you off the list for %(game)s.") % {"game": locked.game.title}
            notifying.to_member(locked, signup.user, text)
        log.write(locked, LogLine.Kind.PEOPLE, _("Took %(name)s off the list.") % {"name": name})
        fill_from_waiting_list(locked)


def set_immunity(viewer: Viewer, name: str, *, immune: bool) -> None:
    with hosting(viewer) as locked:
        if not locked.viewer.moderates:
            raise Declined(_("Only a moderator can change who is immune."))
        signup = _signup(locked, name)
        signup.immune = immune
        signup.save()
        text = _("Gave %(name)s immunity.") if immune else _("Took away %(name)s's immunity.")
        log.write(locked, LogLine.Kind.PEOPLE, text % {"name": name})


def start_now(viewer: Viewer) -> None:
    with locked_for(viewer) as locked:
        if locked.game.status != Game.Status.RUNNING:  # if it is running, this was a double click
            require_signups_open(locked)
            require_out_of_the_queue(locked)
            starting.start(locked)


def call_off(viewer: Viewer, why: str) -> None:
    with hosting(viewer) as locked:
        starting.call_off(locked, f"{_('The host called it off.')} {why}".strip())
