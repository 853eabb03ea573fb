"""Who may see an uploaded picture."""

from pathlib import Path

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import Http404

from games.access import Channel, Viewer
from games.markup.pictures import ANIMATED
from games.models import Game, Picture, Post


def album(game: Game) -> str:
    """The URL prefix of a game's pictures.

    It is stored in posts, so it holds no channel's handle.
    """
    return f"{game.get_absolute_url()}pictures/"


def file_of(game: Game, name: str, *, playing: bool = False) -> Path:
    """An animation has two files: its first frame, and with `playing` the whole."""
    ending = "-playing" if playing and name.endswith(ANIMATED) else ""
    return Path(settings.MEDIA_ROOT, "pictures", game.slug, f"{name}{ending}.webp")


def are_here(viewer: Viewer, channel: Channel, names: tuple[str, ...]) -> bool:
    if not names:
        return True
    return viewer.game.pictures.filter(channel=channel.key, name__in=names).count() == len({*names})


def posts_showing(picture: Picture) -> QuerySet[Post]:
    """The posts that show this picture, or did before an edit."""
    shown = f'{picture.name}.webp"'
    here = Post.objects.filter(game=picture.game_id, channel=picture.channel)
    return here.filter(Q(html__contains=shown) | Q(revisions__html__contains=shown))


def seen_by(viewer: Viewer, name: str, *, playing: bool = False) -> tuple[Path, Channel]:
    """A picture's file and channel, or `Http404` if the viewer may not see it.

    It is as visible as the uploader's first post to show it, whoever has quoted it since. Until
    there is such a post, only the uploader can see it.
    """
    readable = {channel.key: channel for channel in viewer.channels}
    picture = viewer.game.pictures.filter(channel__in=readable, name=name).first()
    if picture is None:
        raise Http404
    own = posts_showing(picture).filter(author=picture.author_id)
    hidden = own.order_by("number").values_list("hidden", flat=True).first()
    if hidden is None:
        may_see = viewer.user is not None and viewer.user.pk == picture.author_id
    else:
        may_see = viewer.moderates or not hidden
    path = file_of(viewer.game, name, playing=playing)
    if not (may_see and path.is_file()):
        raise Http404
    return path, readable[picture.channel]
