"""Make a game, or change one before it starts."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine, setups
from games.access import Viewer
from games.models import FrozenSetup, Game, LogLine, Moderator, Series, Signup
from games.models.game import new_secret
from games.selectors.hosting import casts, fair_shares, offer, profiles
from games.selectors.hosting.practice_terms import Terms
from games.services import limits
from games.services.filling import openings
from games.services.hosting import sharing, signups, starting
from games.services.locking import Declined, LockedGame, lock, locked_for
from games.services.moderating import log
from games.services.notices import notifying
from mafia_site.accounts.models import SitePolicy, User
from mafia_site.names import name_key

MOST_DEALS = 600  # in search of one that gives a practising player the part that they asked for


def _new(setup_key: str, source: str, **fields: Any) -> Game:
    digest = hashlib.sha256(source.encode()).hexdigest()
    frozen, _created = FrozenSetup.objects.get_or_create(pk=digest, defaults={"source": source})
    game = Game(setup_key=setup_key, frozen_setup=frozen, **fields)
    _settle_the_cast(game)
    game.save()
    return game


def one_at_a_time(user: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _series(host: User, name: str) -> Series | None:
    if not name:
        return None
    limits.SERIES.require_room(Series.objects.filter(owner=host))
    return Series.objects.create(name=name, owner=host)


def made_already(host: User, settings: Mapping[str, Any]) -> Game | None:
    """The game that this form made, if it has been sent twice."""
    token = settings.get("form_token")
    return Game.objects.filter(host=host, form_token=token).first() if token else None


@transaction.atomic
def create(
    host: User, setup_key: str, source: str, settings: Mapping[str, Any], *, new_series: str = ""
) -> str:
    """Create a game and return its URL. `settings` are `Game` fields, already validated."""
    one_at_a_time(host)
    return (made_already(host, settings) or make(host, setup_key, source, settings, new_series)).url


def make(
    host: User, setup_key: str, source: str, settings: Mapping[str, Any], new_series: str
) -> Game:
    """The caller holds the host's lock."""
    theirs = fair_shares.made_by(host).filter(pace=Game.Pace.SETUP)
    limits.LIVE_GAMES.require_room(theirs.filter(status__in=Game.LIVE))
    limits.GAMES_A_DAY.require_room(theirs)
    series = _series(host, new_series) or settings.get("series")
    game = _new(setup_key, source, **{**settings, "host": host, "series": series})
    if not game.host_plays:
        Moderator.objects.create(game=game, user=host, since=timezone.now())
    with openings.holding_the_queue() as rules, locked_for(Viewer(game, host)) as locked:
        if game.host_plays:
            signups.enrol(locked)
        if locked.game.status == Game.Status.SIGNUP:
            openings.admit(locked, rules)
    return game


def change(viewer: Viewer, settings: Mapping[str, Any], *, new_series: str = "") -> None:
    with openings.holding_the_queue() as rules, signups.hosting(viewer) as locked:
        amend(locked, settings, new_series, rules)


def require_seats_for_all(game: Game, size: int) -> None:
    if size < (joined := len(starting.seated(game))):
        raise Declined(
            _("%(joined)d players have joined, so there cannot be fewer seats than that.")
            % {"joined": joined}
        )


def amend(
    locked: LockedGame,
    settings: Mapping[str, Any],
    new_series: str = "",
    rules: SitePolicy | None = None,
) -> None:
    """Only a caller that holds the queue, and passes its `rules`, may make the game public."""
    game = locked.game
    was_public = game.visibility == Game.Visibility.PUBLIC
    require_seats_for_all(game, settings["size"])
    before, plan = offer.of(game), game.cast_plan
    for field, value in settings.items():
        setattr(game, field, value)
    _settle_the_cast(game)
    if game.cast_plan != plan:
        game.signups.update(wishes=None)
    assert locked.user is not None
    game.series = _series(locked.user, new_series) or game.series
    openings.follow_the_terms(locked, rules, was_public=was_public)
    if changed := offer.changes(before, offer.of(game)):
        text = _("Changed the terms. %s") % " ".join(changed.values())
        log.write(locked, LogLine.Kind.PEOPLE, text)
        notifying.of_new_terms(locked, changed)
    sharing.follow_the_terms(locked)
    signups.fill_from_waiting_list(locked)
    signups.start_if_full(locked)


def _settle_the_cast(game: Game) -> None:
    """Turn on the cast's own switches, and refuse a secret that a playing host would know."""
    try:
        game.switches = game.definition.switches_with(game.cast_plan, game.switches)
    except setups.SetupError as error:
        raise Declined(error.cause) from None
    if game.host_plays and game.edited_cast is not None:
        overlays = game.setup.overlays
        for key in (key for seat in casts.cast(game, game.size).seats for key in seat.overlays):
            if overlays[key].secret:
                text = _(
                    "“%s” must be a secret from every player, so a host who plays cannot add it."
                )
                raise Declined(text % overlays[key].name)


def _against_bots(
    setup_key: str, source: str, players: int | None, terms: Terms | None = None, **fields: Any
) -> Game:
    definition, wanted = setups.load(source), terms.cast if terms else ""
    plans = [(key, each) for key, each in definition.casts.items() if wanted in ("", key)]
    if not plans:
        raise Declined(
            _("%(setup)s has no cast called “%(cast)s”.")
            % {"setup": definition.name, "cast": wanted}
        )
    size = players or plans[0][1].default_players
    plan = next((key for key, each in plans if each.min_players <= size <= each.max_players), None)
    if plan is None:
        sizes = sorted({(each.min_players, each.max_players) for _key, each in plans})
        raise Declined(
            _("%(setup)s has no cast for %(size)d players. It takes %(sizes)s.")
            % {
                "setup": definition.name,
                "size": size,
                "sizes": ", ".join(f"{a}" if a == b else f"{a} to {b}" for a, b in sizes),
            }
        )
    table = definition.build().table
    lengths = {
        "night_length": timedelta(hours=table.night_hours),
        "day_length": timedelta(hours=table.day_hours),
    }
    game = _new(
        setup_key,
        source,
        title=_("Practice: %(setup)s")
        % {
            "setup": plans[0][1].name
            if definition.casts[plan].description and wanted
            else definition.name
        },
        practice_terms=terms and terms._asdict(),
        options=sorted(definition.options),
        forbidden_phrases=list(table.forbidden_phrases),
        cast_plan=plan,
        size=size,
        minimum=size,
        **{**lengths, **fields},
    )
    with lock(game.pk) as held:
        if game.host:
            profile = profiles.of_member(game.host)
            Signup.objects.create(game=game, user=game.host, profile=profile, at=held.now)
        signups.seat_bots(held)
        if terms and terms.part:
            _draw_a_secret(held.game, terms)
        starting.start(held)
    return game


def _draw_a_secret(game: Game, terms: Terms) -> None:
    """Draw until the deal gives the person their part, so that the dice can still be checked."""
    signups = sorted(starting.seated(game), key=lambda each: name_key(each.profile["name"]))
    seats = [str(number) for number in range(1, len(signups) + 1)]
    [seat] = (key for key, each in zip(seats, signups, strict=True) if each.user)
    cast = casts.cast(game, len(seats))
    for _try in range(MOST_DEALS):
        if terms.suits(game.setup, engine.deal(cast, seats, game.dice)[seat]):
            return
        game.set_secret(new_secret())
    raise Declined(_("This cast never deals that part, or hardly ever. Choose another."))


@transaction.atomic
def practice(user: User, setup_key: str, source: str, terms: Terms = Terms()) -> str:  # noqa: B008
    """Start a private game against bots and return its URL.

    If the member is already playing one of this setup on these terms, return that instead.
    """
    one_at_a_time(user)
    theirs = Game.objects.filter(host=user, pace=Game.Pace.PRACTICE)
    under_way = theirs.filter(status=Game.Status.RUNNING)
    for game in under_way.filter(setup_key=setup_key, frozen_setup__source=source):
        if Terms.of(game.practice_terms or {}) == terms:
            return game.get_absolute_url()
    limits.LIVE_PRACTICE.require_room(under_way)
    limits.PRACTICE_A_DAY.require_room(theirs)
    game = _against_bots(
        setup_key,
        source,
        None,
        terms,
        host=user,
        host_plays=True,
        visibility=Game.Visibility.PRIVATE,
        pace=Game.Pace.PRACTICE,
    )
    return game.get_absolute_url()


@transaction.atomic
def exhibition(setup_key: str, source: str, players: int | None, length: timedelta) -> Game:
    """A public game of bots alone, whose phases run their full length."""
    return _against_bots(
        setup_key, source, players, pace=Game.Pace.FULL, night_length=length, day_length=length
    )
