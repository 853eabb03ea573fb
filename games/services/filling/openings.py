"""Open a game's sign-ups, at once or when its turn in the queue comes.

Whatever adds to the open games, or reorders the queue, holds the lock on the site policy's row.
Locks are taken in one order: member, policy, game. So what frees a place under a game's lock does
nothing about it, and the clock's next tick finds the room.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from math import ceil

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from games.models import ALL, Game
from games.selectors.filling import coming, letters
from games.services import limits
from games.services.clock import heartbeat
from games.services.filling import calls
from games.services.hosting import signups, starting
from games.services.isolation import contained
from games.services.locking import Declined, LockedGame, lock
from games.services.notices import chat, notifying
from mafia_site.accounts import policy
from mafia_site.accounts.models import SitePolicy, User
from mafia_site.embedded.write_queue import in_turn
from mafia_site.notifications import announcing, preferences
from mafia_site.notifications.models import Kind

HOUR = timedelta(hours=1)
STEPS_A_TICK = 10


@contextmanager
def holding_the_queue() -> Iterator[SitePolicy]:
    """Never enter this under a game's lock. A site with no policy row has no cap to protect."""
    with in_turn(), transaction.atomic():
        yield SitePolicy.objects.select_for_update(no_key=True).first() or SitePolicy()


def admit(locked: LockedGame, rules: SitePolicy) -> None:
    """Open or queue a game that is new, or newly public. `rules` is from `holding_the_queue`."""
    game = locked.game
    if game.visibility != Game.Visibility.PUBLIC:
        _invite(locked)
        return
    needs_approval = rules.approves_games and not (locked.user and locked.user.is_staff)
    ahead = coming.approved() if rules.approves_games else coming.queued()
    others = coming.taking_signups().exclude(pk=game.pk)
    is_full = rules.signups_cap and (ahead.exists() or others.count() >= rules.signups_cap)
    if not (needs_approval or is_full):
        _open_to_the_public(locked)
        return
    game.queue_rank = coming.queued().aggregate(last=Max("queue_rank", default=0))["last"] + 1
    game.awaits_approval = needs_approval
    hold_the_deadline(locked)
    if needs_approval:
        tell(locked, _("%s is waiting for an administrator’s approval.") % game.title, mails=False)
        _tell_administrators()
    else:
        tell(locked, _("%s has joined the queue of coming games.") % game.title, mails=False)


def hold_the_deadline(locked: LockedGame) -> None:
    """Turn a queued game's deadline into a length, which no clock can run down.

    It is rounded up, so that the minutes spent on the settings form do not shorten it.
    """
    game = locked.game
    if game.signups_close_at:
        game.signup_length = HOUR * max(ceil((game.signups_close_at - locked.now) / HOUR), 1)
        game.signups_close_at = None


def _leave_the_queue(locked: LockedGame) -> None:
    game = locked.game
    if game.signup_length and game.signups_close_at is None:
        game.signups_close_at = locked.now + game.signup_length
    game.queue_rank, game.signup_length, game.awaits_approval = None, None, False
    locked.touch(ALL)


def follow_the_terms(locked: LockedGame, rules: SitePolicy | None, *, was_public: bool) -> None:
    """After a change of settings. Without `rules`, the game cannot have been made public."""
    game = locked.game
    if game.visibility != Game.Visibility.PUBLIC:
        _leave_the_queue(locked)
        _invite(locked)
    elif not was_public:
        assert rules is not None
        admit(locked, rules)
    elif game.is_queued:
        hold_the_deadline(locked)


def _open_to_the_public(locked: LockedGame) -> None:
    """The one place where a game's sign-ups become open to the public.

    A game comes here again each time that it is made public again, and is announced only once.
    """
    game = locked.game
    _invite(locked)
    chat.signups_open(locked)
    if game.calls.filter(kind=Kind.NEW_GAME).exists():
        return
    try:
        calls.make(locked, Kind.NEW_GAME, limits.GAMES_ANNOUNCED)
    except Declined as declined:
        if game.host and preferences.asking_for(Kind.NEW_GAME).exists():
            text = _("%s is listed, but members were not told of it.") % game.title
            notifying.to_member(locked, game.host, f"{text} {declined}")


def _invite(locked: LockedGame) -> None:
    game = locked.game
    if game.invites_from_id and not game.calls.filter(kind=Kind.INVITED).exists():
        calls.make(locked, Kind.INVITED)


def tell(locked: LockedGame, text: str, *, mails: bool = True) -> None:
    """Tell a game's moderators, and whoever is on its list, of a step in the queue."""
    game = locked.game
    joined = game.signups.exclude(user=None).values_list("user", flat=True)
    members = sorted({*game.serving_moderators.values_list("user", flat=True), *joined})
    topic = f"{game.slug}/queue"
    announcing.on_the_site(Kind.QUEUE, members, text, game.url, topic)
    if mails:
        about = {"game": game.pk, "text": text, "while": [game.status, game.is_queued]}
        announcing.beyond_the_site(
            Kind.QUEUE, members, topic=topic, writer=letters.WRITER, about=about
        )
    locked.touch(ALL)


def _tell_administrators() -> None:
    """One notice stands for all the games that wait, so a host cannot flood them."""
    staff = list(User.objects.administrators().values_list("pk", flat=True))
    letter, topic = letters.to_administrators(), "approvals"
    announcing.on_the_site(Kind.QUEUE, staff, letter.title, letter.path, topic, once=True)
    announcing.beyond_the_site(
        Kind.QUEUE, staff, topic=topic, writer=letters.WRITER, about={}, paced=True
    )


def open_due() -> None:
    """Move the queue on as far as the policy allows. With nothing to do, this only reads."""
    for _step in range(STEPS_A_TICK):
        game_id = _next(policy.current()) if coming.queued().exists() else None
        # While the site is down, nobody could use the time that sign-ups were open.
        if game_id is None or not heartbeat.is_fresh():
            return
        has_moved = False
        with contained(game_id, "could not open", then=partial(_set_aside, game_id)):
            has_moved = _move_on(game_id)
        if not has_moved:
            return


def _next(rules: SitePolicy) -> int | None:
    if not rules.approves_games and (waived := coming.unapproved().values_list("pk").first()):
        return waived[0]
    return (
        coming.approved().values_list("pk", flat=True).first() if coming.has_room(rules) else None
    )


def _move_on(game_id: int) -> bool:
    """The clock waits for no lock here: if one is held, the next tick tries again."""
    with in_turn(), transaction.atomic():
        rules = SitePolicy.objects.select_for_update(no_key=True, skip_locked=True).first()
        game = coming.queued().filter(pk=game_id).select_for_update(no_key=True, skip_locked=True)
        if rules is None or not game.values_list("pk") or _next(rules) != game_id:
            return False
        with lock(game_id) as locked:
            if locked.game.awaits_approval:
                locked.game.awaits_approval = False
                tell(locked, _("%s no longer needs approval.") % locked.game.title)
            else:
                _take_turn(locked)
        return True


def _take_turn(locked: LockedGame) -> None:
    _leave_the_queue(locked)
    tell(locked, _("Sign-ups for %s are now open.") % locked.game.title)
    # A game that was made public may have players already.
    signups.fill_from_waiting_list(locked)
    signups.start_if_full(locked)
    if locked.game.status == Game.Status.SIGNUP:
        _open_to_the_public(locked)


def _set_aside(game_id: int, _error: Exception) -> None:
    """A game that cannot open must not hold up those behind it."""
    with lock(game_id) as locked:
        if locked.game.is_queued:
            starting.call_off(locked, _("The site could not open this game."))
