"""Characters, as their own players see them, and as everyone does at the end."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.access import Viewer
from games.models import Character, Game, Seat
from games.selectors.theme import places


@dataclass(frozen=True)
class Portrait:
    url: str
    width: str
    height: str


@dataclass(frozen=True)
class Flavour:
    name: str
    portrait: Portrait | None
    text: str  # as it was typed
    html: SafeString
    claim: str = ""
    claim_html: SafeString = SafeString()  # noqa: RUF009


def album(game: Game) -> str:
    return f"{game.url}theme/pictures/"


def portrait(game: Game, name: str) -> Portrait | None:
    if not name:
        return None
    return Portrait(f"{album(game)}{name}.webp", *name.split("-")[1].split("x"))


def flavour(game: Game, character: Character | None, *, with_claim: bool = True) -> Flavour | None:
    """None if there is nothing to show. The HTML was sanitised when it was saved, as a post is."""
    if character is None:
        return None
    claim = (character.claim_source, SafeString(character.claim_html)) if with_claim else None
    if not (character.name or character.picture or character.source or (claim and claim[0])):
        return None
    face = portrait(game, character.picture)
    return Flavour(
        character.name, face, character.source, SafeString(character.html), *(claim or ())
    )


def of_seat(game: Game, seat: Seat) -> Character | None:
    return game.characters.filter(place=places.of(seat)).first() if game.is_themed else None


def own(viewer: Viewer) -> Flavour | None:
    return flavour(viewer.game, of_seat(viewer.game, viewer.seat)) if viewer.seat else None


def revealed(viewer: Viewer) -> list[tuple[Seat, Flavour]]:
    """Every character that was dealt, once the game is over."""
    game = viewer.game
    if not (game.is_over and game.is_themed):
        return []
    written = {each.place: flavour(game, each) for each in game.characters.all()}
    seats = game.roster.values()
    return [(seat, found) for seat in seats if (found := written.get(places.of(seat)))]


def who_was_who(viewer: Viewer) -> list[tuple[str, str, Flavour]]:
    """Each player's name and role, with their character."""
    return [(seat.name, seat.role_name, found) for seat, found in revealed(viewer)]
