"""The seats of a game, as one viewer knows them."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from django.urls import reverse

from games import serialising
from games.access import Viewer
from games.live import game_cache
from games.models import Game, Seat, Tenure
from games.selectors.afterwards import finishing
from games.selectors.hosting.profiles import CLUE_TEXTS


@dataclass(frozen=True)
class Face:
    """A seat's public name and look."""

    key: str
    name: str
    avatar_url: str
    pronouns: str
    is_bot: bool


@dataclass(frozen=True)
class Note:
    """The viewer's private note on a player."""

    text: str = ""
    read: int | None = None
    read_name: str = ""


@dataclass(frozen=True)
class Player:
    face: Face
    alive: bool
    known: str  # as much of their role as the viewer has been told
    team: str
    is_me: bool
    immune: bool
    holders: list[str]  # the seat's players, if public and different from its name
    result: str
    note: Note = Note()
    dealt: str = ""  # the role that they began with, if the story tells it and it has changed

    @property
    def is_public(self) -> bool:
        """Whether it holds nothing of the viewer's own, so that all pages can share its drawing."""
        return not (self.is_me or self.known or self.immune or self.note.read_name)


@dataclass(frozen=True)
class Portrait:
    face: Face
    alive: bool
    colours: list[str]
    details: dict[str, str]


@lru_cache(maxsize=4096)
def _avatar_url(slug: str, seat: int) -> str:
    return reverse("seat_avatar", args=[slug, seat])


def is_masked(game: Game) -> bool:
    """Whether the game hides who holds each seat, along with anything that would narrow it down."""
    return game.anonymous and not game.is_over


def face(game: Game, seat: Seat) -> Face:
    url = _avatar_url(game.slug, seat.number) if seat.profile.get("avatar") else ""
    is_bot = seat.is_bot and not is_masked(game)
    return Face(seat.key, seat.name, url, seat.profile.get("pronouns", ""), is_bot)


def faces(game: Game) -> dict[str, Face]:
    return {key: face(game, seat) for key, seat in game.roster.items()}


def _holders(game: Game) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    held = Tenure.objects.filter(seat__game=game, user__isnull=False).order_by("since", "pk")
    ends: dict[int, datetime | None] = {}
    for number, name, since, until, is_second in held.values_list(
        "seat__number", "user__username", "since", "until", "is_second"
    ):
        names = found.setdefault(str(number), [])
        end = ends.get(number)
        if names and (is_second or end is None or since < end):  # They held it together.
            names[-1] += f" & {name}"
            until = end and until and max(end, until)
        else:
            names.append(name)
        ends[number] = until
    return {key: names for key, names in found.items() if names != [game.roster[key].name]}


@game_cache.for_everyone
def _public_holders(viewer: Viewer) -> dict[str, list[str]]:
    return {} if is_masked(viewer.game) else _holders(viewer.game)


def players(viewer: Viewer) -> list[Player]:
    game = viewer.game
    played_by = _holders(game) if viewer.moderates else _public_holders(viewer)
    return [
        Player(
            face(game, seat),
            each.alive,
            viewer.narrator.identity(each.known),
            game.setup.teams[each.known.team].name if each.known.team and each.known.role else "",
            seat == viewer.seat,
            seat.immune and (seat == viewer.seat or viewer.moderates or not is_masked(game)),
            played_by.get(each.seat, []),
            seat.result,
        )
        for each in viewer.perspective.seats
        for seat in [game.roster[each.seat]]
    ]


def who_was_who(viewer: Viewer) -> list[Player]:
    game = viewer.game
    assert viewer.sees_all
    first = serialising.load_state(game.setup, game.phases.get(serial=1).opening_state).seats
    return [
        replace(each, dealt=viewer.narrator.identity(dealt))
        if dealt != game.state.seats[each.face.key].casting
        else each
        for each in players(viewer)
        for dealt in [first[each.face.key].casting]
    ]


def portrait(game: Game, key: str, *, alive: bool = True) -> Portrait:
    seat = game.roster[key]
    details = {field: seat.profile.get(field, "") for field in CLUE_TEXTS}
    return Portrait(face(game, seat), alive, seat.profile.get("avatar_colours", []), details)


def portraits(viewer: Viewer) -> list[Portrait]:
    return [portrait(viewer.game, s.seat, alive=s.alive) for s in viewer.perspective.seats]


def moderators(game: Game) -> list[str]:
    return list(game.serving_moderators.values_list("user__username", flat=True))


@game_cache.for_everyone
def moderators_on_show(viewer: Viewer) -> list[str]:
    return moderators(viewer.game)


def waiting_list(viewer: Viewer) -> list[tuple[str, str]]:
    """Each name, with its record of finishing games."""
    assert viewer.moderates
    records = finishing.with_records(viewer.game.signups.filter(waiting=True))
    return [(str(signup), record) for signup, record in records.items()]
