"""Uploaded avatars. Games freeze one by its file's name, so no file is ever changed or deleted."""

import hashlib
import os
import re
import tempfile
import warnings
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from mafia_site.accounts.colours import main_colours

MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 50
SIDE = 256
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP"]
FILENAME = re.compile(r"[0-9a-f]{32}\.webp")


@dataclass(frozen=True)
class Avatar:
    content: bytes
    colours: list[str]

    @property
    def filename(self) -> str:
        return f"{hashlib.sha256(self.content).hexdigest()[:32]}.webp"


def prepare(upload: IO[bytes]) -> Avatar:
    """Gives a small, upright square with no metadata, or a ValidationError that says why not."""
    if upload.seek(0, os.SEEK_END) > MAX_MEGABYTES * 1024 * 1024:
        raise ValidationError(
            _("That file is over the limit of %(limit)d MB.") % {"limit": MAX_MEGABYTES}
        )
    upload.seek(0)
    try:
        square = _square(upload)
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
    content = BytesIO()
    square.save(content, "WEBP", quality=85)
    return Avatar(content.getvalue(), main_colours(square))


def store(avatar: Avatar) -> None:
    path = _path(avatar.filename)
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    # Renamed into place, so that a crash cannot leave half a picture under the final name.
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(avatar.content)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)


def avatar_response(filename: str) -> HttpResponse:
    """The caller decides who may see it. Raises Http404 if there is no such avatar."""
    if not FILENAME.fullmatch(filename) or not _path(filename).is_file():
        raise Http404
    return HttpResponse(
        _path(filename).read_bytes(),
        content_type="image/webp",
        headers={"Cache-Control": "private, max-age=31536000, immutable"},
    )


def _path(filename: str) -> Path:
    return Path(settings.MEDIA_ROOT, "avatars", filename)


def _square(upload: IO[bytes]) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        picture: Image.Image = Image.open(upload, formats=FORMATS)
    if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    picture.draft(None, (2 * SIDE, 2 * SIDE))  # A JPEG is then never decoded at full size.
    ImageOps.exif_transpose(picture, in_place=True)
    profile = picture.info.get("icc_profile")
    if picture.mode == "I;16":  # Converting 16-bit grey would clip it to white.
        picture = picture.point(lambda level: level / 256)
    if picture.mode not in ("RGB", "RGBA") or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    square = ImageOps.fit(picture, (SIDE, SIDE), Image.Resampling.LANCZOS)
    if profile:
        # Phones shoot in a wide gamut, which would look faded once its profile is gone.
        with suppress(OSError, ImageCms.PyCMSError):
            source = ImageCms.ImageCmsProfile(BytesIO(profile))
            ImageCms.profileToProfile(square, source, ImageCms.createProfile("sRGB"), inPlace=True)
    return Image.frombytes(square.mode, square.size, square.tobytes())
