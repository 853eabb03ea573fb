"""`Viewer`, which is one person's relation to a game, and the channels that they can read."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games import engine
from games.access import side_talk, spectating
from games.engine import Onlooker
from games.live import game_cache
from games.models import (
    ALL,
    INFORMED,
    MODS,
    THREAD,
    WATCH,
    Game,
    Phase,
    Seat,
    line_of,
    side_channels,
)
from games.models.side_channels import INFORMED_TALK, SPECTATORS
from games.narration import Narrator
from mafia_site import sql
from mafia_site.accounts.models import User


@dataclass(frozen=True)
class Channel:
    key: str
    handle: str  # replaces the key in URLs, since a key could reveal a role
    url: str
    name: str
    can_post: bool
    members: tuple[str, ...] = ()  # those that the viewer knows of
    is_closed: bool = False  # for now, by the setup's rules
    is_nameless: bool = False  # the viewer's posts there do not carry their name
    why_closed: str = ""  # of a side channel

    @property
    def kind(self) -> str:
        """For a side channel, one of those in `games.models.side_channels`."""
        return side_channels.kind_of(self.key)

    @property
    def is_side(self) -> bool:
        return self.key.startswith("@")

    @property
    def is_thread(self) -> bool:
        return self.key == THREAD

    @property
    def is_line(self) -> bool:
        return self.key.startswith(line_of(""))


@dataclass(frozen=True)
class Viewer:
    game: Game
    user: User | None
    seat: Seat | None = None
    moderates: bool = False
    borrowed: bool = False  # a moderator is viewing the game as a seat or a spectator
    remembers: bool = False  # selectors may use `games.live.game_cache` for this viewer
    is_informed: bool = False  # a spectator who sees everything
    is_warned: bool = False  # has chosen to read the spectators' channel although it may spoil

    def as_spectator(self) -> Self:
        return type(self)(self.game, None, remembers=self.remembers)

    @property
    def hosts(self) -> bool:
        return self.user is not None and self.user.pk == self.game.host_id

    @property
    def phase(self) -> Phase:
        assert self.game.phase is not None, "a game has no phase before it starts"
        return self.game.phase

    @property
    def audience(self) -> str:
        if self.moderates:
            return MODS
        if self.seat:
            return self.seat.key
        return INFORMED if self.is_informed else WATCH if self.spectates else ALL

    @cached_property
    def spectates(self) -> bool:
        """Whether they are in the spectators' channel of a running game (C23)."""
        game = self.game
        if not spectating.is_open(game):
            return False
        if self.seat:
            has_entered = self.seat.key in side_channels.seats_in(game, SPECTATORS)
            return has_entered and spectating.admits_the_dead(game, self.seat.key)
        return self.user is not None and (self.is_warned or not spectating.spoils(game))

    @property
    def may_spectate(self) -> bool:
        """Whether they could enter that channel, after a warning."""
        if self.user is None or self.sees_all or self.spectates:
            return False
        is_open = spectating.is_open(self.game)
        return is_open and (not self.seat or spectating.admits_the_dead(self.game, self.seat.key))

    @property
    def sees_all(self) -> bool:
        """Whether they may know the game's secrets."""
        return self.moderates or self.is_informed or self.game.is_over

    @property
    def sees_every_name(self) -> bool:
        """Whether they may know who wrote a nameless post."""
        return self.sees_all

    @cached_property
    def perspective(self) -> engine.Perspective:
        onlooker = Onlooker.MODERATOR if self.moderates or self.is_informed else Onlooker.SPECTATOR
        return engine.perspective(self.game.state, self.seat.key if self.seat else onlooker)

    @cached_property
    def offers(self) -> tuple[engine.Offer, ...]:
        return engine.legal_orders(self.game.state, self.seat.key) if self.seat else ()

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.game.setup, self.game.names)

    @cached_property
    def thread(self) -> Channel:
        return _channel(self.game, THREAD, _("Game thread"), self.user is not None)

    @cached_property
    @game_cache.for_one
    def channels(self) -> list[Channel]:
        game, running = self.game, not self.game.is_over
        found = [self.thread]
        namesakes = Counter[str]()
        for each in self.perspective.channels:
            may_post = self.moderates or each.can_post or self._opens_for_the_pregame(each)
            can_post, name = running and may_post and not self.is_informed, self._name_of(each)
            namesakes[name] += 1
            name += f" ({namesakes[name]})" * (namesakes[name] > 1)
            channel = _channel(game, each.key, name, can_post, each.members)
            found.append(replace(channel, is_closed=each.is_closed, is_nameless=each.is_nameless))
        for key, name, members, why in side_talk.seen_by(self):
            can_post = running and not why and (key == INFORMED_TALK or not self.is_informed)
            found.append(replace(_channel(game, key, name, can_post, members), why_closed=why))
        if self.moderates:
            for seat in game.roster.values():
                found += [_line(game, seat, seat.name), *_earlier_lines(game, seat)]
        elif self.seat and game.has_had_moderators:
            found.append(_line(game, self.seat, _("Moderators")))
        return found

    def _opens_for_the_pregame(self, channel: engine.ChannelView) -> bool:
        """In a pregame, a team can talk whatever its channel's hours."""
        if not (channel.is_closed and self.seat and self.phase.is_pregame):
            return False
        rules = self.game.setup.channels[channel.key.partition(":")[0]]
        own = self.game.state.seats[self.seat.key]
        has_voice = own.alive and not own.is_forbidden("channels")
        return has_voice and any(each.phase for each in rules.closed_while)

    def _name_of(self, channel: engine.ChannelView) -> str:
        """A channel's name, with enough to tell it from other copies (S4, K21)."""
        game, (key, _colon, owner) = self.game, channel.key.partition(":")
        if not owner or owner == self.audience:
            return channel.name
        if self.sees_all or not game.setup.channels[key].hosted:
            return f"{channel.name}: {game.names[owner]}"
        # The host's name would tell a guest their role, so a copy goes by who is in it.
        if sum(each.name == channel.name for each in self.perspective.channels) == 1:
            return channel.name
        others = [game.names[seat] for seat in channel.members if seat != self.audience]
        return f"{channel.name}: {', '.join(others[:3])}{'…' * (len(others) > 3)}"

    @cached_property
    def read_marks(self) -> dict[str, int]:
        """The number of the last post that this viewer has read, by channel."""
        if self.user is None:
            return {}
        marks = "SELECT channel, number FROM games_readmark WHERE game_id = %s AND user_id = %s"
        return dict(sql.rows(marks, [self.game.pk, self.user.pk]))


def _channel(
    game: Game, key: str, name: str, can_post: bool, members: tuple[str, ...] = ()
) -> Channel:
    handle = channel_handle(game, key)
    url = reverse("game", args=[game.slug, handle]) if handle else game.url
    return Channel(key, handle, url, name, can_post, members)


def _line(game: Game, seat: Seat, name: str) -> Channel:
    return _channel(game, line_of(seat.key, seat.handovers), name, True, (seat.key,))


def _earlier_lines(game: Game, seat: Seat) -> list[Channel]:
    """The private lines of the seat's earlier players. Only the moderators can still read them."""
    name = _("%(seat)s (earlier player %(place)d)")
    return [
        _channel(game, line_of(seat.key, n), name % {"seat": seat.name, "place": n + 1}, False)
        for n in range(seat.handovers)
    ]


def channel_handle(game: Game, key: str) -> str:
    if key == THREAD:
        return ""
    if key in (SPECTATORS, INFORMED_TALK):  # every game has these, so their names tell nothing
        return key.removeprefix("@")
    return salted_hmac("channel", f"{game.slug}/{key}", algorithm="sha256").hexdigest()[:12]
