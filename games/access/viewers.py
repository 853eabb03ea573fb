"""`Viewer`, which is one person's relation to a game, and the channels that they can read."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games import engine
from games.engine import Onlooker
from games.live import game_cache
from games.models import ALL, MODS, THREAD, Game, Phase, Seat, line_of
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
        return MODS if self.moderates else self.seat.key if self.seat else ALL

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
        onlooker = Onlooker.MODERATOR if self.moderates else Onlooker.SPECTATOR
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
            can_post, name = running and (self.moderates or each.can_post), self._name_of(each)
            namesakes[name] += 1
            name += f" ({namesakes[name]})" * (namesakes[name] > 1)
            channel = _channel(game, each.key, name, can_post, each.members)
            found.append(replace(channel, is_closed=each.is_closed, is_nameless=each.is_nameless))
        if self.moderates:
            for seat in game.roster.values():
                found += [_line(game, seat, seat.name), *_earlier_lines(game, seat)]
        elif self.seat and game.has_had_moderators:
            found.append(_line(game, self.seat, _("Moderators")))
        return found

    def _name_of(self, channel: engine.ChannelView) -> str:
        """A channel's name, with enough to tell it from other copies (S4, K21)."""
        game, (key, _colon, owner) = self.game, channel.key.partition(":")
        if not owner or owner == self.audience:
            return channel.name
        if self.moderates or game.is_over or not game.setup.channels[key].hosted:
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
    return salted_hmac("channel", f"{game.slug}/{key}", algorithm="sha256").hexdigest()[:12]
