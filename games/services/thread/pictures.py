"""Upload a picture for a post, and delete it later if no post uses it."""

from datetime import datetime, timedelta
from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.crypto import salted_hmac
from PIL import Image

from games import access
from games.access import Channel, Viewer
from games.markup.pictures import ANIMATED
from games.models import Picture
from games.selectors.thread import composing, pictures
from games.services import limits
from games.services.locking import Declined, lock, locked_for
from mafia_site import images, outbox
from mafia_site.embedded import data_folder

LONGEST_SIDE = 1600
JOB = "unposted-picture"
# Three times as long as a browser keeps a draft, which may refer to the picture.
KEPT_UNPOSTED = timedelta(days=90)


def upload(viewer: Viewer, handle: str, file: IO[bytes]) -> str:
    """Store a picture and return its name. Nobody else sees it until a post uses it."""
    # Checked before decoding, and again under the lock.
    is_nameless = _require_welcome(viewer, handle, timezone.now()).is_nameless
    assert viewer.user is not None
    try:
        content, animation = images.webp_and_animation(file, viewer.user.pk, LONGEST_SIDE)
    except ValidationError as error:
        raise Declined(error.messages[0]) from None
    picture = Image.open(BytesIO(content), formats=["WEBP"])  # This reads only its size.
    # Uploading the same file twice gives one picture. The hash is keyed, so that nobody can test
    # whether someone else uploaded a given file. A nameless writer's holds nothing of theirs (K39).
    whose = f"picture/{viewer.game.slug}/{handle}/{'' if is_nameless else viewer.user.username}"
    digest = salted_hmac(whose, content + animation, algorithm="sha256").hexdigest()[:20]
    name = f"{digest}-{picture.width}x{picture.height}{ANIMATED if animation else ''}"
    with locked_for(viewer) as locked:
        channel = _require_welcome(locked.viewer, handle, locked.now)
        _row, is_new = locked.game.pictures.update_or_create(
            channel=channel.key,
            name=name,
            defaults={"at": locked.now},
            create_defaults={"author": locked.user, "at": locked.now},
        )
        if is_new:
            _look_again(locked.game.pk, name, locked.now)
    # The file is written after its row is committed, so that no file lacks a row and
    # `drop_if_unposted` cannot delete this one.
    data_folder.write_once(pictures.file_of(viewer.game, name), content)
    if animation:
        data_folder.write_once(pictures.file_of(viewer.game, name, playing=True), animation)
    return name


def _look_again(game_id: int, name: str, uploaded: datetime) -> None:
    outbox.queue(JOB, {"game": game_id, "name": name}, after=uploaded + KEPT_UNPOSTED)


def drop_if_unposted(game_id: int, name: str) -> None:
    with lock(game_id) as locked:
        picture = locked.game.pictures.filter(name=name).first()
        if picture and picture.at > locked.now - KEPT_UNPOSTED:  # it was uploaded again since
            _look_again(game_id, name, picture.at)
        elif picture and not pictures.posts_showing(picture).exists():
            picture.delete()
            for playing in (False, True):
                pictures.file_of(locked.game, name, playing=playing).unlink(missing_ok=True)


def _require_welcome(viewer: Viewer, handle: str, now: datetime) -> Channel:
    channel = access.channel(viewer, handle)
    if why_not := composing.why_closed(viewer, channel, now):
        raise Declined(why_not)
    mine = Picture.objects.filter(author=viewer.user)
    for limit in (limits.PICTURES_A_MONTH, limits.PICTURES_A_DAY, limits.PICTURES_A_MINUTE):
        limit.require_room(mine)
    return channel
