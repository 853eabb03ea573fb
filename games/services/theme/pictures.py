"""Upload a picture for a game's theme."""

from datetime import timedelta
from functools import partial
from typing import IO

from django.db import transaction

from games.access import Viewer
from games.selectors.theme import pictures
from games.services import limits
from games.services.locking import LockedGame
from games.services.moderating import log
from games.services.thread import picture_files

KEPT_UNUSED = timedelta(days=1)  # A form that is not yet saved may refer to it.
WEIGHED_AT_ONCE = 5


def upload(viewer: Viewer, where: str, file: IO[bytes], *, is_portrait: bool = False) -> str:
    """Store a picture and return its name.

    One file has a different name for each `where`, so two players cannot tell that they share it.
    """
    assert viewer.user is not None
    picture_files.require_room(viewer.user)
    whose = f"theme/{viewer.game.slug}/{where}"
    picture = picture_files.convert(file, viewer.user, whose, is_portrait=is_portrait)
    name = picture.name
    with log.managing(viewer) as locked:
        _tidy(locked, name)
        limits.THEME_PICTURES.require_room(locked.game.pictures.filter(channel=pictures.SHELF))
        locked.game.pictures.update_or_create(
            channel=pictures.SHELF,
            name=name,
            defaults={"at": locked.now},
            create_defaults={"author": locked.user, "at": locked.now},
        )
    picture_files.write(viewer.game, picture)
    return name


def _tidy(locked: LockedGame, but: str) -> None:
    """Delete old pictures that nothing shows. Only a few are checked, to keep the lock short."""
    game = locked.game
    old = game.pictures.filter(channel=pictures.SHELF, at__lt=locked.now - KEPT_UNUSED)
    for picture in old.exclude(name=but).order_by("?")[:WEIGHED_AT_ONCE]:
        if not pictures.is_used(game, picture.name):
            picture.delete()
            transaction.on_commit(partial(picture_files.delete, game, picture.name))
