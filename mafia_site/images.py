"""Turns an upload into a picture that is safe to serve: upright, bounded, with no metadata."""

import os
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from itertools import product
from math import ceil, isqrt
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 50
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP"]
WORKING_SIDE = 1600  # A picture is first reduced to no less than this many pixels squared.
TILE = 256

# One at a time: the largest picture takes 200 MB, and a process has several threads.
_decoding = threading.Lock()
# glibc hands blocks this large back to the system. Smaller ones stay with the thread that had them.
Image.core.set_block_size(64 * 1024 * 1024)  # type: ignore[attr-defined]

Shrink = Callable[[Image.Image], Image.Image]


def decode(upload: IO[bytes], side: int, shrink: Shrink) -> Image.Image:
    """Gives what `shrink` makes of it from at least `side` pixels, or raises ValidationError."""
    if upload.seek(0, os.SEEK_END) > MAX_MEGABYTES * 1024 * 1024:
        raise ValidationError(too_large())
    upload.seek(0)
    try:
        with _decoding:
            return _pixels(upload, side, shrink)
    except Image.DecompressionBombError:
        raise ValidationError(
            _("That picture is over the limit of %(limit)d megapixels.") % {"limit": MAX_MEGAPIXELS}
        ) from None
    except UnidentifiedImageError:
        raise ValidationError(
            _("That file is not a picture that we can read. Use a JPEG, PNG, WebP or GIF.")
        ) from None
    except Exception as error:  # Pillow's decoders raise many kinds of error on a broken file.
        raise ValidationError(_("That picture is damaged or incomplete.")) from error


def too_large() -> str:
    return _("That file is over the limit of %(limit)d MB.") % {"limit": MAX_MEGABYTES}


def webp(picture: Image.Image) -> bytes:
    content = BytesIO()
    picture.save(content, "WEBP", quality=85)
    return content.getvalue()


def _pixels(upload: IO[bytes], side: int, shrink: Shrink) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        picture: Image.Image = Image.open(upload, formats=FORMATS)
    if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    picture.draft(None, (side, side))  # A large JPEG is then never decoded at full size.
    profile = picture.info.get("icc_profile")
    picture = _reduced(picture, side)
    ImageOps.exif_transpose(picture, in_place=True)
    small = shrink(picture)
    if profile:
        # Phones shoot in a wide gamut, which would look faded once its profile is gone.
        with suppress(OSError, ImageCms.PyCMSError):
            source = ImageCms.ImageCmsProfile(BytesIO(profile))
            ImageCms.profileToProfile(small, source, ImageCms.createProfile("sRGB"), inPlace=True)
    return Image.frombytes(small.mode, small.size, small.tobytes())


def _reduced(picture: Image.Image, side: int) -> Image.Image:
    """In RGB or RGBA. A tile at a time, since each conversion copies all that it is given."""
    picture.load()
    width, height = picture.size
    factor = max(1, isqrt(width * height) // max(side, WORKING_SIDE))
    mode = "RGB" if picture.mode == "RGB" and "transparency" not in picture.info else "RGBA"
    reduced = Image.new(mode, (ceil(width / factor), ceil(height / factor)))
    step = TILE * factor
    for left, top in product(range(0, width, step), range(0, height, step)):
        tile = picture.crop((left, top, min(left + step, width), min(top + step, height)))
        if tile.mode == "I;16":  # Converting 16-bit grey would clip it to white.
            tile = tile.point(lambda level: level / 256)
        reduced.paste(tile.convert(mode).reduce(factor), (left // factor, top // factor))
    reduced.info = picture.info  # It says which way is up.
    return reduced
