"""What was written ahead for a game's reports: its theme's stories and characters, and wills."""

import re
from collections.abc import Iterable
from html import unescape

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games import engine
from games.markup.pictures import PLAY_LINK
from games.models import ALL, Game, Story
from games.selectors.play.event_texts import Line
from games.selectors.theme import characters, flips, places

STORY, CARD, WILL = "story", "character", "will"
KINDS = (STORY, CARD, WILL)  # of the lines and events that were written ahead of their report


def line(kind: str, html: str, **data: str) -> Line:
    """Its text serves search, mail and the API, so it has no markup."""
    spaced = re.sub(r"</(?:p|div|li|td|th|cite|summary)>|<br>", " ", PLAY_LINK.sub("", html))
    text = " ".join(unescape(re.sub("<[^>]+>", "", spaced)).split())
    return Line(kind, (ALL,), text or _("Picture"), data, html)


def occasion_of(phase: engine.Phase) -> str:
    return f"{Story.DAWN if phase.kind == 'night' else Story.DUSK}-{phase.number}"


def of_the_close(game: Game) -> list[Line]:
    """The story for this dawn or dusk, if there is one."""
    if not game.is_themed:
        return []
    found = game.stories.filter(occasion=occasion_of(game.state.phase))
    return [line(STORY, each.html) for each in found]


def around_a_death(game: Game, step: engine.Step, told: Line) -> list[Line]:
    """The lines that tell a death, with `told` itself among them. Any other line comes back alone.

    Every report's deaths pass through here: at a close, in its preview, and in mid-phase.
    """
    if told.kind != "died":
        return [told]
    story, card = _flavour(game, step, told)
    return [*story, told, *card, *_will(game, step, told)]


def with_deaths_told(game: Game, step: engine.Step, told: Iterable[Line]) -> list[Line]:
    return [each for one in told for each in around_a_death(game, step, one)]


def _will(game: Game, step: engine.Step, died: Line) -> list[Line]:
    """A forged flip keeps its will, since a missing one would give the forgery away (C24)."""
    seat = game.roster[died.data["seat"]]
    is_modkilled = any(each.seat == seat.key and each.cause == "modkill" for each in step.deaths)
    if not (game.allows_wills and seat.will) or is_modkilled or flips.is_hidden(game, died):
        return []
    words = {"name": seat.name, "will": seat.will}
    html = render_to_string("games/customs/published_will.html", words).strip()
    # In plain text, only the quotation marks part a will from the site's own words.
    words["will"] = " ".join(re.sub("[“”]", "'", seat.will).split())
    text = _("The last will of %(name)s: “%(will)s”") % words
    return [Line(WILL, (ALL,), text, {"seat": seat.key}, html)]


def _flavour(game: Game, step: engine.Step, died: Line) -> tuple[list[Line], list[Line]]:
    seat = game.roster[died.data["seat"]]
    character = characters.of_seat(game, seat)
    if (
        character is None
        or flips.is_hidden(game, died)
        or flips.is_outdated(game, character, step.state.seats[seat.key].casting)
    ):
        return [], []
    written = game.stories.filter(occasion=f"{Story.DEATH}-{places.of(seat)}")
    # It was checked when it was saved, but the game's switches may have changed since.
    safe = [each for each in written if not flips.telling_word(game, character, each.html)]
    story = [line(STORY, each.html, seat=seat.key) for each in safe]
    shown = characters.flavour(game, character, with_claim=False)
    if not (shown and game.flips_characters) or flips.why_no_cards(game):
        return story, []
    html = render_to_string("games/theme/character.html", {"character": shown}).strip()
    return story, [line(CARD, html, seat=seat.key)]
