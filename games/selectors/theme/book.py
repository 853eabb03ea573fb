"""A game's whole theme, secrets included, for those who write or review it."""

import hashlib
import json
import re
from collections import Counter
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import engine
from games.access import Viewer
from games.models import Character, Game, Phase, Story, Watcher
from games.selectors.hosting import casts
from games.selectors.theme import characters, flips, places, reports, voice
from games.selectors.theme.characters import Flavour

OCCASION = re.compile(r"opening|rules|(dawn|dusk)-([1-9][0-9]{0,2})")


@dataclass(frozen=True)
class Tale:
    occasion: str
    title: str
    html: SafeString
    has_passed: bool


@dataclass(frozen=True)
class Part:
    """A place in the cast, and what has been written for it."""

    place: str
    label: str
    player: str  # who holds it, or is assigned to it
    character: Flavour | None
    death: SafeString
    warning: str


@dataclass(frozen=True)
class Book:
    voice: voice.Voice | None
    tales: list[Tale]
    parts: list[Part]
    flips_characters: bool
    why_no_cards: str
    changes_roles: bool
    may_edit: bool
    may_assign: bool


def may_read(viewer: Viewer) -> bool:
    """A reviewer's reading ends at the deal, since the theme then tells who is who."""
    game = viewer.game
    if viewer.moderates or viewer.is_informed:
        return True
    if viewer.user is None or game.phase_id:
        return False
    return game.watchers.filter(user=viewer.user, part=Watcher.Part.REVIEWER, until=None).exists()


def title(occasion: str) -> str:
    kind, _dash, number = occasion.partition("-")
    return {
        Story.OPENING: _("Opening post"),
        Story.RULES: _("House rules"),
        Story.DAWN: _("Dawn after Night %s") % number,
        Story.DUSK: _("Dusk of Day %s") % number,
    }[kind]


def passed(game: Game) -> set[str]:
    """The dawns and dusks that have been reported."""
    closed = game.phases.filter(status=Phase.Status.PUBLISHED).values_list("kind", "number")
    return {reports.occasion_of(engine.Phase(*each)) for each in closed}  # type: ignore[arg-type]


def castings(game: Game) -> dict[str, engine.Casting]:
    """By place: each seat's casting now; or before the deal, each that the cast can give."""
    if game.phase_id:
        return {places.of(seat): game.state.seats[k].casting for k, seat in game.roster.items()}
    written = set(game.characters.values_list("place", flat=True))
    return places.possible(casts.cast(game, game.size), written)


def labels(viewer: Viewer, cast: dict[str, engine.Casting]) -> dict[str, str]:
    many, found = Counter(cast.values()), {}
    for place, casting in cast.items():
        found[place] = viewer.narrator.identity(casting, in_full=True)
        if many[casting] > 1 and not viewer.game.phase_id:
            numbers = (n for n, each in enumerate(places.copies(casting), 1) if each == place)
            found[place] += f" {next(numbers)}"
    return found


def label(viewer: Viewer, place: str, casting: engine.Casting) -> str:
    """What tells a place from the others: its number, or after the deal its player."""
    game = viewer.game
    players = [seat.name for seat in game.roster.values() if places.of(seat) == place]
    return " · ".join([*players, labels(viewer, castings(game) | {place: casting})[place]])


def _warning(game: Game, character: Character | None, now: engine.Casting, story: str) -> str:
    if character and flips.is_outdated(game, character, now):
        return _(
            "Their role has changed, so their death will show neither the character nor the story, "
            "and players may notice. Bring both up to date, and save."
        )
    if character and story and (word := flips.telling_word(game, character, story)):
        return _("This story says “%s”, which the death may not show. It will not be told.") % word
    return ""


def _parts(viewer: Viewer, stories: dict[str, str]) -> list[Part]:
    game, cast = viewer.game, castings(viewer.game)
    written = {each.place: each for each in game.characters.all()}
    players = {places.of(seat): seat.name for seat in game.roster.values()}
    if not game.phase_id and viewer.moderates:
        players = {each.place: str(each) for each in game.signups.select_related("user")}
    left_out = {place: each.casting for place, each in written.items() if place not in cast}
    parts = []
    for place, name in labels(viewer, cast | left_out).items():
        character, story = written.get(place), stories.get(f"{Story.DEATH}-{place}", "")
        if place in cast:
            warning = _warning(game, character, cast[place], story)
        elif not game.phase_id and left_out[place] in cast.values():
            warning = _(
                "The cast now has fewer of this role. This place is dealt only if it is assigned, "
                "or instead of a blank one."
            )
        else:
            warning = _("This place is not in the cast, so no player will see it.")
        shown = characters.flavour(game, character)
        parts.append(Part(place, name, players.get(place, ""), shown, SafeString(story), warning))
    return parts


def read(viewer: Viewer) -> Book | None:
    """None for anyone who may not know the theme's secrets. `games/theme/book.html` shows it."""
    if not may_read(viewer):
        return None
    game = viewer.game
    stories = dict(game.stories.values_list("occasion", "html"))
    dated = [found for each in stories if (found := OCCASION.fullmatch(each)) and found[2]]
    first = Story.DAWN if game.setup.table.opens == "night" else Story.DUSK
    dated.sort(key=lambda found: (int(found[2]), found[1] != first))
    closed = passed(game)
    may_edit = viewer.moderates and game.status in Game.LIVE
    return Book(
        voice.of(game),
        [Tale(o, title(o), SafeString(stories[o]), o in closed) for o in (f[0] for f in dated)],
        _parts(viewer, stories),
        game.flips_characters,
        flips.why_no_cards(game),
        flips.changes_roles(game),
        may_edit,
        may_edit and not game.phase_id,
    )


def source(viewer: Viewer, occasion: str) -> str:
    assert viewer.moderates
    found = viewer.game.stories.filter(occasion=occasion).values_list("source", flat=True)
    return found.first() or ""


def sheet(viewer: Viewer, place: str) -> tuple[str, dict[str, str]] | None:
    """A place's heading, and its character as it was typed. None if there is no such place."""
    assert viewer.moderates
    part = next((each for each in _parts(viewer, {}) if each.place == place), None)
    if part is None:
        return None
    return " · ".join(filter(None, [part.player, part.label])), typed(viewer, place)


def typed(viewer: Viewer, place: str) -> dict[str, str]:
    character = viewer.game.characters.filter(place=place).first() or Character()
    return {
        "name": character.name,
        "portrait": character.picture,
        "text": character.source,
        "claim": character.claim_source,
        "death": source(viewer, f"{Story.DEATH}-{place}"),
    }


def version(texts: dict[str, str]) -> str:
    """A digest of what is saved. A form carries it, to learn whether that has since changed."""
    return hashlib.sha256(json.dumps(texts, sort_keys=True).encode()).hexdigest()[:16]
