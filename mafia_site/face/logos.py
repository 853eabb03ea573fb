"""An uploaded logo, as the PNG icons that pages, phones and chats ask for."""

import hashlib
from dataclasses import dataclass
from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageStat

from mafia_site import images
from mafia_site.face import shades

SIDE = 512
# Each icon's side, and the share of it that the logo takes. A phone may cut a maskable icon to a
# circle of four fifths of its side, which holds a square of 0.56.
ICONS = {
    "mark": (96, 1.0),
    "apple": (180, 0.84),
    "small": (192, 0.84),
    "large": (SIDE, 0.84),
    "maskable": (SIDE, 0.56),
}
DARK = 0.15  # A logo of less luminance would be lost on the header.
_CLEAR = "#00000000"


@dataclass(frozen=True)
class Logo:
    key: str
    icons: dict[str, bytes]  # by kind


def prepare(upload: IO[bytes], member: int) -> Logo:
    """Raises a ValidationError that says why a file cannot be the logo."""
    content = images.webp(upload, member, SIDE, "whole")
    picture = Image.open(BytesIO(content), formats=["WEBP"]).convert("RGBA")
    if not (visible := picture.getbbox()):
        raise ValidationError(_("That picture is wholly transparent, so nothing would show."))
    ground = _ground(picture)
    picture = picture.crop(visible)
    icons = {
        kind: _icon(picture, *size, ground or (_CLEAR if kind == "mark" else shades.STANDARD_SKY))
        for kind, size in ICONS.items()
    }
    return Logo(hashlib.sha256(content).hexdigest()[:16], icons)


def _ground(picture: Image.Image) -> str:
    """The colour to put around the logo: its own corner's, white if it is dark, or else none."""
    corner = picture.crop((0, 0, 1, 1)).tobytes()
    if corner[3] == 255:
        return f"#{corner.hex()}"
    mean = ImageStat.Stat(picture.convert("RGB"), picture.getchannel("A")).mean
    return "#ffffff" if shades.luminance(*(level / 255 for level in mean)) < DARK else ""


def _icon(picture: Image.Image, side: int, share: float, ground: str) -> bytes:
    width, height = (
        max(1, round(each * side * share / max(picture.size))) for each in picture.size
    )
    icon, file = Image.new("RGBA", (side, side), ground), BytesIO()
    scaled = picture.resize((width, height), Image.Resampling.LANCZOS)
    icon.alpha_composite(scaled, ((side - width) // 2, (side - height) // 2))
    icon.save(file, "PNG")
    return file.getvalue()
