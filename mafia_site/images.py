"""Turns an upload into a picture that is safe to serve: upright, bounded, with no metadata."""

import os
import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 50
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP"]

Shrink = Callable[[Image.Image], Image.Image]


def decode(upload: IO[bytes], side: int, shrink: Shrink) -> Image.Image:
    """Gives what `shrink` makes of it from at least `side` pixels, or raises ValidationError."""
    if upload.seek(0, os.SEEK_END) > MAX_MEGABYTES * 1024 * 1024:
        raise ValidationError(too_large())
    upload.seek(0)
    try:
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


def store(path: Path, content: bytes) -> None:
    """A file is named for its content, so one that is there already is left alone."""
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    # Renamed into place, so that a crash cannot leave half a picture under the final name.
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)


def _pixels(upload: IO[bytes], side: int, shrink: Shrink) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        picture: Image.Image = Image.open(upload, formats=FORMATS)
    if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    picture.draft(None, (side, side))  # A large JPEG is then never decoded at full size.
    ImageOps.exif_transpose(picture, in_place=True)
    profile = picture.info.get("icc_profile")
    if picture.mode == "I;16":  # Converting 16-bit grey would clip it to white.
        picture = picture.point(lambda level: level / 256)
    if picture.mode not in ("RGB", "RGBA") or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    small = shrink(picture)
    if profile:
        # Phones shoot in a wide gamut, which would look faded once its profile is gone.
        with suppress(OSError, ImageCms.PyCMSError):
            source = ImageCms.ImageCmsProfile(BytesIO(profile))
            ImageCms.profileToProfile(small, source, ImageCms.createProfile("sRGB"), inPlace=True)
    return Image.frombytes(small.mode, small.size, small.tobytes())
