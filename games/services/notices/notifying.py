"""Tell members that a game has something for them, without saying what (C20).

Others may see that a mail or a push has arrived, so players get those only for public news or a
prod. Everything here runs under the game's lock, so it writes in bulk and leaves the sending to the
outbox.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from games import access
from games.models import THREAD, Game, Post, Seat
from games.selectors.notices import letters
from games.selectors.play.event_texts import Line
from games.services.locking import LockedGame
from mafia_site import sql
from mafia_site.accounts.models import User
from mafia_site.accounts.notices import notify_all, nudge
from mafia_site.notifications import announcing, pacing
from mafia_site.notifications.models import Kind

BETWEEN_CALLS_BY_ONE_MEMBER = timedelta(hours=1)


def _holders(game: Game) -> dict[int, str]:
    """Each player's seat, by their user id. Empty for a practice game, which sends no notices."""
    if game.pace == Game.Pace.PRACTICE:
        return {}
    held = """SELECT seat.number, tenure.user_id
    FROM games_tenure tenure JOIN games_seat seat ON seat.id = tenure.seat_id
    WHERE seat.game_id = %s AND tenure.until IS NULL AND tenure.user_id IS NOT NULL"""
    return {user: str(seat) for seat, user in sql.rows(held, [game.pk])}


def _players(game: Game, seats: Collection[str] | None = None) -> list[int]:
    """The user ids of the players in these seats, or in all seats."""
    return sorted(user for user, seat in _holders(game).items() if seats is None or seat in seats)


def _post_path(post: Post) -> str:
    handle = access.channel_handle(post.game, post.channel)
    where = {"handle": handle} if handle else {}
    return reverse("post", kwargs={"slug": post.game.slug, "post": post.number, **where})


def to_member(locked: LockedGame, user: User, text: str) -> None:
    if locked.game.pace != Game.Pace.PRACTICE:
        notify_all([user.pk], text, locked.game.get_absolute_url())


def to_players(locked: LockedGame, text: str, path: str = "") -> None:
    """Notify every player. This replaces their earlier notice about the phase."""
    game = locked.game
    notify_all(_players(game), text, path or game.get_absolute_url(), f"{game.slug}/phase")


def _moderators(locked: LockedGame) -> list[int]:
    """The user ids of the serving moderators, except the one who is making this change."""
    return list(
        locked.game.serving_moderators.exclude(user=locked.user).values_list("user", flat=True)
    )


def to_moderators(locked: LockedGame, text: str) -> None:
    game = locked.game
    path = reverse("dashboard", args=[game.slug]) if game.phase else game.get_absolute_url()
    notify_all(_moderators(locked), text, path)


def of_a_need(locked: LockedGame, text: str, subject: str = "") -> None:
    """Tell the moderators that something needs them.

    An inbox holds one unread notice for each `subject`.
    """
    game, kind, after = locked.game, Kind.NEEDED, None
    if not (members := _moderators(locked)):
        return
    topic, path = f"{game.slug}/needed", reverse("dashboard", args=[game.slug])
    on = subject and f"{topic}/{subject}"
    announcing.on_the_site(kind, members, text, path, on, once=bool(subject))
    if locked.user:
        theirs = f"{topic}/by/{locked.user.pk}"
        if not (after := pacing.next_turn(theirs, locked.now, BETWEEN_CALLS_BY_ONE_MEMBER)):
            return
    about = {"game": game.pk, "since": locked.now.isoformat()}
    announcing.beyond_the_site(
        kind, members, topic=topic, writer=letters.WRITER, about=about, paced=True, after=after
    )


def of_a_volunteer(locked: LockedGame) -> None:
    game = locked.game
    text = _("Someone has offered to replace a player in %s.") % game.title
    nudge(_moderators(locked), text, reverse("people", args=[game.slug]), f"{game.slug}/volunteer")


def of_a_review(locked: LockedGame) -> None:
    """Tell the moderators that a review hold has begun.

    A hold expires, so this mail is not paced.
    """
    game, kind, members = locked.game, Kind.NEEDED, _moderators(locked)
    topic, about = f"{game.slug}/review", {"game": game.pk, "review": locked.phase.serial}
    path = reverse("review", args=[game.slug])
    announcing.on_the_site(kind, members, letters.ready_for_review(game), path, topic)
    announcing.beyond_the_site(kind, members, topic=topic, writer=letters.WRITER, about=about)


def of_a_verdict(locked: LockedGame, seats: Collection[str]) -> None:
    """Say that a clue was judged. Inbox only: a mail would reveal that its reader is a killer."""
    game = locked.game
    text = _("The moderators of %(game)s have judged your clue.") % {"game": game.title}
    notify_all(_players(game, seats), text, game.get_absolute_url(), f"{game.slug}/clue")


def of_new_terms(locked: LockedGame, changed: Mapping[str, str]) -> None:
    """Tell everyone signed up that the game's terms have changed.

    This replaces an earlier notice only if that was about the same terms.
    """
    game, kind = locked.game, Kind.TERMS
    joined = game.signups.filter(user__isnull=False).exclude(user=locked.user)
    members = list(joined.values_list("user", flat=True))
    text = " ".join([letters.new_terms(game), *changed.values()])
    topic, about = f"{game.slug}/terms", {"game": game.pk}
    which = hashlib.sha256(" ".join(changed).encode()).hexdigest()[:16]
    announcing.on_the_site(kind, members, text, game.get_absolute_url(), f"{topic}/{which}")
    announcing.beyond_the_site(
        kind, members, topic=topic, writer=letters.WRITER, about=about, paced=True
    )


def _announce(locked: LockedGame, kind: Kind, subject: str, members: list[int]) -> None:
    game = locked.game
    if members:
        text, topic = letters.headline(kind, game), f"{game.slug}/{subject}"
        about = {"game": game.pk, "phase": locked.phase.serial}
        announcing.on_the_site(kind, members, text, game.get_absolute_url(), topic)
        announcing.beyond_the_site(kind, members, topic=topic, writer=letters.WRITER, about=about)


def of_the_start(locked: LockedGame) -> None:
    _announce(locked, Kind.START, "phase", _players(locked.game))


def of_a_new_phase(locked: LockedGame, told: Iterable[Line]) -> None:
    """Announce a new phase. `told` holds the lines of the close before it."""
    holders, seats = _holders(locked.game), _audiences(told)
    _nudge_to_results(locked, [user for user, seat in holders.items() if seat in seats])
    _announce(locked, Kind.PHASE, "phase", sorted(holders))


def of_the_deadline(locked: LockedGame) -> None:
    """Remind the living of the deadline.

    Reminding only those who owe an order would reveal who has one.
    """
    _announce(locked, Kind.REMINDER, "phase", _players(locked.game, letters.reminded(locked.game)))


def of_a_prod(locked: LockedGame, seat: Seat) -> None:
    _announce(locked, Kind.PROD, "prod", _players(locked.game, [seat.key]))


def of_mentions(locked: LockedGame, post: Post, seats: Iterable[Seat]) -> None:
    """Notify the seats that a post mentions. The caller has checked that they can read it."""
    game, kind = locked.game, Kind.MENTION
    keys = {seat.key for seat in seats if seat.pk != post.seat_id}
    if not (members := _players(game, keys) if keys else []):
        return
    announcing.on_the_site(kind, members, letters.headline(kind, game), _post_path(post))
    # In an anonymous game, a mail that came just as an alias was named would tell whose it is.
    if post.channel == THREAD and not game.anonymous:
        topic, about = f"{game.slug}/mention", {"game": game.pk, "post": post.number}
        announcing.beyond_the_site(kind, members, topic=topic, writer=letters.WRITER, about=about)


def of_a_message(locked: LockedGame, seat: Seat) -> None:
    game = locked.game
    text = _("The moderators of %(game)s have written to you.") % {"game": game.title}
    notify_all(_players(game, [seat.key]), text, game.get_absolute_url(), f"{game.slug}/moderators")


def of_a_changed_card(locked: LockedGame, seat: Seat) -> None:
    game = locked.game
    text = _("The moderators of %(game)s have changed your role card.") % {"game": game.title}
    notify_all(_players(game, [seat.key]), text, game.get_absolute_url(), f"{game.slug}/card")


def of_results(locked: LockedGame, told: Iterable[Line]) -> None:
    """Notify each seat that has a private result among these lines."""
    if seats := _audiences(told) & locked.game.roster.keys():
        _nudge_to_results(locked, _players(locked.game, seats))


def _audiences(told: Iterable[Line]) -> set[str]:
    return {audience for line in told if line.is_kept for audience in line.audiences}


def _nudge_to_results(locked: LockedGame, members: list[int]) -> None:
    game = locked.game
    if members:
        text = _("You have a new result in %(game)s.") % {"game": game.title}
        nudge(members, text, game.get_absolute_url(), f"{game.slug}/results")


def of_a_team_message(locked: LockedGame, post: Post, readers: Collection[str]) -> None:
    game = locked.game
    is_alone = post.seat is not None and not post.seat.is_shared
    if others := (game.roster.keys() & readers) - {post.seat.key if post.seat and is_alone else ""}:
        members = [user for user in _players(game, others) if user != post.author_id]
        text = _("There is a new private message in %(game)s.") % {"game": game.title}
        nudge(members, text, _post_path(post), f"{game.slug}/channels")
