"""A moderator at the Theme page."""

import io
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.selectors.theme import places
from tests.table import words

VILLAGE = {
    "Ada": ["town", "doctor"],
    "Bram": ["mafia", "vanilla"],
    "Cleo": ["town", "cop", "naive"],
    "Dov": ["mafia", "vanilla", "janitor"],
    "Eve": ["town", "vanilla", "flipless"],
    "Finn": ["town", "vanilla"],
    "Gus": ["town", "vanilla"],
    "Hal": ["town", "vanilla"],
    "Ivy": ["town", "vanilla"],
}


def picture(colour="teal", size=(8, 6)):
    content = io.BytesIO()
    Image.new("RGB", size, colour).save(content, "PNG")
    return SimpleUploadedFile("picture.png", content.getvalue())


def writes(table, occasion, text, **data):
    return table.mod.submits(f"theme/write/{occasion}/", text=text, **data)


def portrays(table, who, **data):
    """`who` is a player, or a place in the cast."""
    place = who if isinstance(who, str) else places.of(who.viewer.seat)
    return table.mod.submits(f"theme/characters/{place}/", **data)


def saved(response):
    assert "Saved." in words(response), words(response)


def pictures_in(response):
    """Their paths within the game."""
    return re.findall(r'src="[^"]*/(theme/pictures/[^"]+)"', response.text)
