"""What a theme's form must say, before anything is typed, once its moment has passed."""

from django.utils.translation import gettext as _

from games.models import Game, Story
from games.selectors.theme import book, places, voice


def _of_the_game(game: Game) -> str:
    return "" if game.status in Game.LIVE else _("This game is over, so its theme cannot change.")


def why_closed(game: Game, occasion: str) -> str:
    if occasion in book.passed(game):
        return _("That report has gone out. Post its story in the thread instead.")
    return _of_the_game(game)


def of_a_story(game: Game, occasion: str) -> str:
    if why_not := why_closed(game, occasion):
        return why_not
    is_late = game.phase_id and occasion in (Story.OPENING, Story.RULES)
    if is_late and not game.posts.filter(voice.OPENING_POST).exists():
        return _(
            "The thread began without an opening post, so this will appear only on the rules page."
        )
    return ""


def of_a_character(game: Game, place: str) -> str:
    if over := _of_the_game(game):
        return over
    for seat in game.roster.values():
        if places.of(seat) == place and seat.key not in game.state.living:
            text = _(
                "%s has died, and the thread keeps the character and story that it showed then, if "
                "any. A change to the character appears only on their card and at the end."
            )
            return text % seat.name
    return ""
