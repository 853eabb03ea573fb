"""Upload a picture for a post, and delete it later if no post uses it."""

from datetime import datetime, timedelta
from typing import IO

from django.utils import timezone

from games import access
from games.access import Channel, Viewer
from games.selectors.thread import composing, pictures
from games.services.locking import Declined, lock, locked_for
from games.services.thread import picture_files
from mafia_site import outbox

JOB = "unposted-picture"
# Three times as long as a browser keeps a draft, which may refer to the picture.
KEPT_UNPOSTED = timedelta(days=90)


def upload(viewer: Viewer, handle: str, file: IO[bytes]) -> str:
    """Store a picture and return its name. Nobody else sees it until a post uses it."""
    # Checked before decoding, and again under the lock.
    is_nameless = _require_welcome(viewer, handle, timezone.now()).is_nameless
    assert viewer.user is not None
    # A nameless writer's picture holds nothing of theirs in its name (K39).
    whose = f"picture/{viewer.game.slug}/{handle}/{'' if is_nameless else viewer.user.username}"
    picture = picture_files.convert(file, viewer.user, whose)
    name = picture.name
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
    picture_files.write(viewer.game, picture)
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
            picture_files.delete(locked.game, name)


def _require_welcome(viewer: Viewer, handle: str, now: datetime) -> Channel:
    channel = access.channel(viewer, handle)
    if why_not := composing.why_closed(viewer, channel, now):
        raise Declined(why_not)
    picture_files.require_room(viewer.user)
    return channel
