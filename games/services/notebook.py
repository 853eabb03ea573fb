"""What a reader keeps for themselves. It changes no game, so it takes no game's lock."""

from games.access import Viewer
from games.models import Bookmark, Post, Seat, SeatNote


def bookmark(viewer: Viewer, post: Post, *, keep: bool) -> None:
    assert viewer.user is not None
    if keep:
        Bookmark.objects.get_or_create(user=viewer.user, post=post)
    else:
        Bookmark.objects.filter(user=viewer.user, post=post).delete()


def note(viewer: Viewer, seat: Seat, read: int | None, text: str) -> None:
    assert viewer.user is not None
    SeatNote.objects.update_or_create(
        user=viewer.user, seat=seat, defaults={"read": read, "text": text}
    )
