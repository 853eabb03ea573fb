"""Looking at what a channel holds."""

import html
import re
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def said(table):
    """What people have written, in every channel."""
    return list(
        table.game.posts.exclude(author=None).order_by("pk").values_list("source", flat=True)
    )


def last_post(table):
    return table.game.posts.exclude(author=None).latest("pk")


def vote_of(member):
    ballot = member.viewer.perspective.own.ballot
    return ballot and member.table.game.names.get(ballot.option, ballot.option)


def in_the_box(response):
    return html.unescape(
        re.search(r'<textarea id="text"[^>]*>\n(.*?)</textarea>', response.text, re.S)[1]
    )


def photo(colour="teal", size=(64, 48), **saving):
    content = BytesIO()
    Image.new("RGB", size, colour).save(content, "JPEG", **saving)
    return SimpleUploadedFile("photo.jpg", content.getvalue())


def gif(frames=3, size=(64, 48), kind="GIF", **saving):
    content = BytesIO()
    first, *rest = (Image.new("RGB", size, f"hsl({n * 97},80%,50%)") for n in range(frames))
    first.save(content, kind, save_all=True, append_images=rest, **saving)
    return SimpleUploadedFile("film.gif", content.getvalue())
