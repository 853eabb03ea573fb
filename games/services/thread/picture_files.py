"""Turn an upload into the files of a game's picture: a still, and perhaps an animation."""

from io import BytesIO
from typing import IO, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac
from PIL import Image

from games.markup.pictures import ANIMATED
from games.models import Game, Picture
from games.selectors.thread.pictures import file_of
from games.services import limits
from games.services.locking import Declined
from mafia_site import images
from mafia_site.accounts.models import User
from mafia_site.embedded import data_folder

LONGEST_SIDE = 1600
PORTRAIT_SIDE = 640


class Converted(NamedTuple):
    name: str
    still: bytes
    animation: bytes  # empty if it does not move


def require_room(user: User | None) -> None:
    mine = Picture.objects.filter(author=user)
    for limit in (limits.PICTURES_A_MONTH, limits.PICTURES_A_DAY, limits.PICTURES_A_MINUTE):
        limit.require_room(mine)


def convert(file: IO[bytes], user: User, whose: str, *, is_portrait: bool = False) -> Converted:
    """One file has one name for each `whose`.

    The hash is keyed, so that nobody can test whether someone else uploaded a given file.
    """
    try:
        if is_portrait:
            still, animation = images.webp(file, user.pk, PORTRAIT_SIDE, "whole"), b""
        else:
            still, animation = images.webp_and_animation(file, user.pk, LONGEST_SIDE)
    except ValidationError as error:
        raise Declined(error.messages[0]) from None
    picture = Image.open(BytesIO(still), formats=["WEBP"])  # This reads only its size.
    digest = salted_hmac(whose, still + animation, algorithm="sha256").hexdigest()[:20]
    name = f"{digest}-{picture.width}x{picture.height}{ANIMATED if animation else ''}"
    return Converted(name, still, animation)


def write(game: Game, picture: Converted) -> None:
    """Only once its row is committed, so that no file lacks a row and no clean-up deletes it."""
    data_folder.write_once(file_of(game, picture.name), picture.still)
    if picture.animation:
        data_folder.write_once(file_of(game, picture.name, playing=True), picture.animation)


def delete(game: Game, name: str) -> None:
    for playing in (False, True):
        file_of(game, name, playing=playing).unlink(missing_ok=True)
