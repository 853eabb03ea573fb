"""Inactive players: notices of absence, prods, and who is due a modkill or replacement (M26)."""

from collections import Counter
from datetime import timedelta

from django.utils.translation import gettext as _

from games import engine
from games.access import Viewer
from games.models import (
    MODS,
    THREAD,
    Absence,
    Game,
    LogLine,
    Phase,
    QueueItem,
    Seat,
    Tenure,
    line_of,
)
from games.selectors.clock import game_time
from games.selectors.play.event_texts import Line
from games.services.locking import Declined, LockedGame, lock, locked_for
from games.services.moderating import log, queue, rulings
from games.services.notices import notifying
from games.services.thread import new_posts
from mafia_site import outbox


def give_notice(viewer: Viewer, note: str) -> None:
    """Excuse the viewer from the day under way, or from the coming one if it is night."""
    with locked_for(viewer) as locked:
        locked.require_running()
        day = game_time.current_day(locked.game)
        Absence.objects.update_or_create(seat=locked.seat, day=day, defaults={"note": note})
        locked.touch(locked.seat.key)


def withdraw_notice(viewer: Viewer) -> None:
    with locked_for(viewer) as locked:
        locked.seat.absences.filter(day=game_time.current_day(locked.game)).delete()
        locked.touch(locked.seat.key)


def carry_absences(locked: LockedGame, told: list[Line]) -> None:
    """A notice of absence for a day that is skipped holds for the next one instead (K37)."""
    for day in (line.data["number"] for line in told if line.kind == "day-skipped"):
        for each in Absence.objects.filter(seat__game=locked.game, day=day):
            Absence.objects.get_or_create(seat=each.seat, day=day + 1, defaults={"note": each.note})


def _expected(locked: LockedGame) -> list[Seat]:
    """The living human players who have given no notice of absence for today."""
    game = locked.game
    living = [game.roster[key] for key in game.state.living]
    excused = Absence.objects.filter(seat__game=game, day=locked.phase.number)
    away = set(excused.values_list("seat", flat=True))
    return [seat for seat in living if not seat.is_bot and seat.pk not in away]


def _silenced(locked: LockedGame) -> set[str]:
    seen = engine.perspective(locked.game.state, engine.Onlooker.MODERATOR)
    return {each.seat for each in seen.secrets if each.silenced}


def _fewest(locked: LockedGame) -> int:
    """A day that ended early asks for its share of the host's minimum."""
    game, phase = locked.game, locked.phase
    share = min(1, (phase.deadline - phase.opened_at) / game.day_length)
    return max(round(game.fewest_posts * share), int("must-post" in game.options))


def missed_the_day(locked: LockedGame) -> list[tuple[Seat, int]]:
    """The players who posted too little today, each with their number of posts."""
    game, phase = locked.game, locked.phase
    if phase.kind != "day" or not game.fewest_posts or game.pace == Game.Pace.PRACTICE:
        return []
    posted = Counter(phase.posts.filter(channel=THREAD).values_list("seat", flat=True))
    # Neither a newcomer nor someone brought back today has had a whole day.
    arrived = Tenure.objects.filter(seat__game=game, since__gt=phase.opened_at, is_second=False)
    excused = set(arrived.values_list("seat", flat=True))
    returned = {event.data.get("seat") for event in phase.events.filter(kind="revived")}
    unable = returned | _silenced(locked)
    owing = [s for s in _expected(locked) if s.pk not in excused and s.key not in unable]
    fewest = _fewest(locked)
    return [(seat, posted[seat.pk]) for seat in owing if posted[seat.pk] < fewest]


def call_to_account(locked: LockedGame, day: Phase, absent: list[tuple[Seat, int]]) -> None:
    """Only the setup's own rule can modkill. Falling short of a host's minimum never does."""
    game = locked.game
    modkills = game.setup.table.auto_modkill and "must-post" in game.options
    for seat, posts in absent:
        why = _("No post during %(day)s, and no notice of absence.")
        if posts:
            why = _("Only %(posts)d of %(fewest)d posts during %(day)s, and no notice of absence.")
        why %= {"day": locked.narrator.phase(day.turn), "posts": posts, "fewest": game.fewest_posts}
        if seat.key in game.state.living and not (
            modkills and not posts and _modkill(locked, seat, why)
        ):
            queue.add(locked, QueueItem.Kind.DUE, seat=seat, text=why)


def _modkill(locked: LockedGame, seat: Seat, why: str) -> bool:
    """Modkill the seat, and say whether it was.

    One that would end the game needs a moderator (C18).
    """
    try:
        rulings.apply(locked, engine.Modkill(seat.key), why)
    except Declined:
        return False
    return True


def write_to(locked: LockedGame, seat: Seat, text: str) -> None:
    """Put a notice on the private line of whoever plays the seat."""
    new_posts.notice_in(locked, line_of(seat.key, seat.handovers), text)
    locked.touch(seat.key, MODS)


def _what_a_prod_asks(locked: LockedGame, seat: Seat) -> str:
    # Silenced players are prodded too, or the mail's arrival would reveal who is not silenced.
    if seat.key in _silenced(locked):
        return _("You have been prodded, but as you are silenced you are excused.")
    own = engine.perspective(locked.game.state, seat.key).own
    if locked.phase.is_pregame and seat.must_confirm:
        return _("You have been prodded: please read your role and confirm it.")
    is_shut = locked.phase.status != Phase.Status.OPEN or locked.phase.is_pregame
    if is_shut or (own and own.cannot_post):
        return _(
            "You have been prodded. The game thread is closed just now, so please answer here, "
            "and post there when it opens again."
        )
    return _("You have been prodded: please post in the game thread soon.")


def prod(locked: LockedGame, seat: Seat, reason: str) -> None:
    if seat.key not in locked.game.state.living:
        raise Declined(_("%(name)s is dead, and owes no post.") % {"name": seat.name})
    if seat.prodded_at and locked.now - seat.prodded_at < timedelta(minutes=1):
        raise Declined(_("%(name)s was prodded a moment ago.") % {"name": seat.name})
    write_to(locked, seat, _what_a_prod_asks(locked, seat))
    notifying.of_a_prod(locked, seat)
    seat.prodded_at = locked.now
    seat.save(update_fields=["prodded_at"])
    text = _("Prodded %(name)s.") % {"name": seat.name}
    log.write(locked, LogLine.Kind.PROD, text, reason, seat=seat)


def prod_by_hand(viewer: Viewer, key: str) -> None:
    with log.moderating(viewer) as locked:
        prod(locked, locked.game.roster[key], "")


def queue_prods(locked: LockedGame) -> None:
    if locked.game.prod_after and locked.phase.kind == "day":
        outbox.queue("prods", {"game": locked.game.pk, "phase": locked.phase.serial})


def prod_the_quiet(game_id: int, serial: int) -> None:
    """Prod each player who has not posted for `prod_after`, at most once in a game day."""
    with lock(game_id) as locked:
        game, phase = locked.game, locked.phase
        if phase.serial != serial or phase.status != Phase.Status.OPEN or not game.prod_after:
            return
        if phase.stage:
            return
        schedule, later = game_time.schedule(game), []
        held = Tenure.objects.filter(seat__game=game, until=None, is_second=False)
        arrived = dict(held.values_list("seat", "since"))
        for seat in _expected(locked):
            if seat.prodded_at and seat.prodded_at >= phase.opened_at - timedelta(minutes=1):
                continue
            since = max(phase.opened_at, arrived[seat.pk], seat.last_post_at or phase.opened_at)
            when = schedule.after(since, game.prod_after)
            if when <= locked.now:
                prod(locked, seat, _("Automatic."))
            else:
                later.append(when)
        if later:
            outbox.queue("prods", {"game": game.pk, "phase": serial}, after=min(later))
