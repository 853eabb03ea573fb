"""Upload a picture for a game's theme."""

from datetime import timedelta
from functools import partial
from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.crypto import salted_hmac
from PIL import Image

from games.access import Viewer
from games.markup.pictures import ANIMATED
from games.models import Picture
from games.selectors.theme import pictures
from games.selectors.thread.pictures import file_of
from games.services import limits
from games.services.locking import Declined, LockedGame
from games.services.theme.writing import editing
from games.services.thread.pictures import LONGEST_SIDE
from mafia_site import images
from mafia_site.embedded import data_folder

PORTRAIT_SIDE = 640
KEPT_UNUSED = timedelta(days=1)  # A form that is not yet saved may refer to it.
WEIGHED_AT_ONCE = 5


def upload(viewer: Viewer, where: str, file: IO[bytes], *, is_portrait: bool = False) -> str:
    """Store a picture and return its name.

    One file has a different name for each `where`, so two players cannot tell that they share it.
    """
    assert viewer.user is not None
    mine = Picture.objects.filter(author=viewer.user)
    for limit in (limits.PICTURES_A_MONTH, limits.PICTURES_A_DAY, limits.PICTURES_A_MINUTE):
        limit.require_room(mine)
    try:
        if is_portrait:
            content, animation = images.webp(file, viewer.user.pk, PORTRAIT_SIDE, "whole"), b""
        else:
            content, animation = images.webp_and_animation(file, viewer.user.pk, LONGEST_SIDE)
    except ValidationError as error:
        raise Declined(error.messages[0]) from None
    picture = Image.open(BytesIO(content), formats=["WEBP"])  # This reads only its size.
    whose = f"theme/{viewer.game.slug}/{where}"
    digest = salted_hmac(whose, content + animation, algorithm="sha256").hexdigest()[:20]
    name = f"{digest}-{picture.width}x{picture.height}{ANIMATED if animation else ''}"
    with editing(viewer) as locked:
        _tidy(locked, name)
        limits.THEME_PICTURES.require_room(locked.game.pictures.filter(channel=pictures.SHELF))
        locked.game.pictures.update_or_create(
            channel=pictures.SHELF,
            name=name,
            defaults={"at": locked.now},
            create_defaults={"author": locked.user, "at": locked.now},
        )
    data_folder.write_once(file_of(viewer.game, name), content)
    if animation:
        data_folder.write_once(file_of(viewer.game, name, playing=True), animation)
    return name


def _tidy(locked: LockedGame, but: str) -> None:
    """Delete old pictures that nothing shows. Only a few are checked, to keep the lock short."""
    game = locked.game
    old = game.pictures.filter(channel=pictures.SHELF, at__lt=locked.now - KEPT_UNUSED)
    for picture in old.exclude(name=but).order_by("?")[:WEIGHED_AT_ONCE]:
        if not pictures.is_used(game, picture.name):
            picture.delete()
            for playing in (False, True):
                file = file_of(game, picture.name, playing=playing)
                transaction.on_commit(partial(file.unlink, missing_ok=True))
