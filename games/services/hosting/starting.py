"""Start a game from its sign-ups, or call it off (S2)."""

import random

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import personas
from games.models import ALL, Game, Seat, Signup, Tenure
from games.selectors.hosting import immunity, profiles
from games.selectors.play import event_texts
from games.selectors.theme import reports
from games.services import record
from games.services.afterwards import ending
from games.services.clock import closing
from games.services.customs import pregame
from games.services.hosting import sharing
from games.services.locking import Declined, LockedGame
from games.services.notices import chat, notifying
from games.services.theme import dealing, telling
from games.services.thread import new_posts
from mafia_site.names import name_key


def seated(game: Game) -> list[Signup]:
    return list(game.signups.filter(waiting=False).select_related("user"))


def _shortfall(game: Game, joined: int) -> str:
    return ngettext(
        "It needs at least %(minimum)d players, and only %(joined)d has joined.",
        "It needs at least %(minimum)d players, and only %(joined)d have joined.",
        joined,
    ) % {"minimum": game.minimum, "joined": joined}


def close_signups(locked: LockedGame) -> None:
    joined = len(seated(locked.game))
    if joined >= locked.game.minimum:
        start(locked)
    else:
        why = _("Sign-ups closed with too few players.")
        call_off(locked, f"{why} {_shortfall(locked.game, joined)}")


def call_off(locked: LockedGame, why: str, *, quietly: bool = False) -> None:
    game = locked.game
    if not game.is_queued:  # No chat has heard of a game that never opened.
        chat.of_the_result(locked)
    game.queue_rank = None
    game.status, game.outcome, game.ended_at = Game.Status.CALLED_OFF, why, locked.now
    text = _("%(game)s was called off.") % {"game": game.title}
    for user in {game.host, *(signup.user for signup in game.signups.select_related("user"))}:
        if user and user != locked.user and not quietly:
            notifying.to_member(locked, user, text)
    locked.touch(ALL)


def start(locked: LockedGame) -> None:
    game = locked.game
    signups = seated(game)
    if len(signups) < game.minimum:
        raise Declined(f"{_('The game cannot start yet.')} {_shortfall(game, len(signups))}")

    _seat(locked, signups)
    sharing.seat_partners(locked)
    game.signups.filter(waiting=False).delete()
    step = dealing.deal(locked)

    game.status, game.started_at = Game.Status.RUNNING, locked.now
    locked.set_state(step.state)
    closing.open_phase(locked)
    telling.post_the_opening(locked)
    told = reports.with_deaths_told(game, step, event_texts.narrate(game, step.events))
    record.tell(locked, told)
    opening = event_texts.Line(
        "opening", (ALL,), _("Roles are dealt. Read yours, and tell nobody.")
    )
    # Anyone can work out which members are immune, so the list would name their aliases (M27).
    news = [t for t in told if t.is_news and not (t.kind == "immune" and game.anonymous)]
    new_posts.report(locked, _("The game begins"), [opening, *news])
    notifying.of_the_start(locked)
    if step.state.ending:
        ending.finish(locked)
    else:
        pregame.begin(locked)


def _seat(locked: LockedGame, signups: list[Signup]) -> None:
    """Create the seats, freezing each player's profile before any role is dealt (M23)."""
    game = locked.game
    frozen = [profiles.at_the_start(game, signup) for signup in signups]
    frozen = sharing.under_shared_names(game, signups, frozen)
    rng = random.Random(f"{game.secret}/aliases")
    taken = [profile["name"] for profile in frozen]
    if game.anonymous:
        frozen = list(personas.invent(len(frozen), taken=(), rng=rng))
    else:
        # A member may have taken a bot's name since the bot sat down.
        people = {name_key(p["name"]) for p, s in zip(frozen, signups, strict=True) if s.user}
        for index, signup in enumerate(signups):
            if not signup.user and name_key(frozen[index]["name"]) in people:
                frozen[index] = personas.invent(1, taken=taken, rng=rng)[0]
                taken.append(frozen[index]["name"])

    immune = {each.signup for each in immunity.review(game, signups) if each.immune}
    places = sorted(zip(frozen, signups, strict=True), key=lambda p: name_key(p[0]["name"]))
    for number, (profile, signup) in enumerate(places, start=1):
        seat = Seat.objects.create(
            game=game,
            number=number,
            name=profile["name"],
            profile=profile,
            is_bot=signup.user is None,
            immune=signup.pk in immune,
            wishes=signup.wishes,
            place=signup.place,
        )
        Tenure.objects.create(seat=seat, user=signup.user, since=locked.now)
    vars(game).pop("roster", None)
