"""Who may see a theme's picture: whoever may read something that shows it."""

from pathlib import Path

from django.db.models import Q, QuerySet
from django.http import Http404

from games.access import Viewer
from games.models import ALL, Character, Game, Story
from games.selectors.theme import book, places, reports
from games.selectors.thread.pictures import file_of

# In place of a channel's key, in `Picture`. No setup's id can begin with "game:".
SHELF = "game:theme"


def _characters_showing(game: Game, name: str) -> QuerySet[Character]:
    shown = f'/{name}.webp"'
    return game.characters.filter(
        Q(picture=name) | Q(html__contains=shown) | Q(claim_html__contains=shown)
    )


def _is_in(game: Game, name: str, stories: Q, characters: Q) -> bool:
    """All three are asked whatever the answers, so that the time tells nothing."""
    shown = Q(html__contains=f'/{name}.webp"')
    told = game.events.filter(shown, audience=ALL, kind__in=reports.KINDS, void=False)
    found = (
        told,
        game.stories.filter(shown, stories),
        _characters_showing(game, name).filter(characters),
    )
    return any([each.exists() for each in found])  # noqa: C419


def is_used(game: Game, name: str) -> bool:
    return _is_in(game, name, Q(), Q())


def seen_by(viewer: Viewer, name: str, *, playing: bool = False) -> Path:
    """A picture's file. One that is still a secret gives the same `Http404` as a missing one."""
    game = viewer.game
    if book.may_read(viewer):
        may_see = game.pictures.filter(channel=SHELF, name=name).exists()
    else:
        seats = game.roster.values() if game.is_over else [viewer.seat] if viewer.seat else []
        public = Q(occasion__in=[Story.OPENING, Story.RULES])
        may_see = _is_in(game, name, public, Q(place__in=[*map(places.of, seats)]))
    if not (may_see and (path := file_of(game, name, playing=playing)).is_file()):
        raise Http404
    return path
