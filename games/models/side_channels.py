"""The channels that a game has besides its setup's. Those with members are in its own row."""

from typing import Literal, NamedTuple

from games.models.game import Game

# A key is "@" and a kind, and perhaps ":" and more. No id in a setup can begin so.
SPECTATORS, INFORMED_TALK = "@spectators", "@informed"
ROOM, PAIR, WHISPER = "@room", "@pair", "@whisper"

Hours = Literal["always", "day", "night"]


class SideChannel(NamedTuple):
    key: str
    seats: tuple[str, ...]  # of the spectators' channel, the dead who have entered
    name: str = ""  # of a room, which is a channel that the moderators opened
    hours: Hours = "always"
    is_closed: bool = False

    @property
    def kind(self) -> str:
        return kind_of(self.key)

    @property
    def shared_seat(self) -> str:
        """Of a pair's channel, even once that seat's new player cannot read it."""
        return self.key.split(":")[1]


def kind_of(key: str) -> str:
    return key.partition(":")[0]


def of(game: Game, kind: str = "") -> list[SideChannel]:
    found = (SideChannel(**{**row, "seats": tuple(row["seats"])}) for row in game.side_channels)
    return [each for each in found if kind in ("", each.kind)]


def seats_in(game: Game, key: str) -> tuple[str, ...]:
    return next((tuple(row["seats"]) for row in game.side_channels if row["key"] == key), ())


def put(game: Game, channel: SideChannel) -> None:
    """Add the channel to the game's row, or replace the one with its key."""
    channels = {each.key: each for each in (*of(game), channel)}
    game.side_channels = [each._asdict() for each in channels.values()]
