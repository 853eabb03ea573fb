"""Turns an upload into a picture that is safe to serve: upright, bounded, with no metadata.

It runs as a process of its own, which `images` may end at any time, and it never loads Django.
The upload is standard input, the WebP is standard output, and the exit status names a refusal.
An animation, if one is wanted, follows its first frame as a second WebP.
"""

import os
import resource
import sys
from contextlib import suppress
from io import BytesIO
from itertools import product
from math import ceil, isqrt
from typing import IO

from PIL import Image, ImageCms, ImageOps, ImageSequence, UnidentifiedImageError, WebPImagePlugin

MAX_MEGAPIXELS = 50
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP"]
ANIMATED_FORMATS = ["GIF", "WEBP"]  # The other frames of a JPEG are previews and depth maps.
MAX_FRAMES = 300
ANIMATION_SIDE = 640
ANIMATION_MEGABYTES = 5  # as stored, which every reader downloads
WORKING_SIDE = 1600  # A picture is first reduced to no less than this side squared, in area.
TILE = 256
# Below the site's priority, but not so far that a busy site would starve an honest upload.
NICENESS = 5
TOO_MANY_PIXELS, UNKNOWN_FORMAT, DAMAGED = 10, 11, 12
TOO_MANY_FRAMES, TOO_MANY_PIXELS_IN_ALL, TOO_HEAVY = 13, 14, 15
_WEBP = WebPImagePlugin.WebPImageFile.format  # Naming it spares Pillow from importing every plugin.


class _Refused(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


def main(side: int, shape: str, cpu_seconds: int) -> int:
    os.nice(NICENESS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds + 1))
    try:
        moving = _animation(sys.stdin.buffer, side) if shape == "animated" else None
        picture, animation = moving or (
            pixels(sys.stdin.buffer, side, square=shape == "square"),
            b"",
        )
    except _Refused as refused:
        return refused.status
    except Image.DecompressionBombError:
        return TOO_MANY_PIXELS
    except UnidentifiedImageError:
        return UNKNOWN_FORMAT
    except Exception:  # Pillow's decoders raise many kinds of error on a broken file.
        return DAMAGED
    picture.save(sys.stdout.buffer, _WEBP, quality=85)
    sys.stdout.buffer.write(animation)
    return 0


def _animation(upload: IO[bytes], side: int) -> tuple[Image.Image, bytes] | None:
    """The first frame and the whole as a WebP, or None for a picture that does not move."""
    source = Image.open(upload, formats=FORMATS)
    if source.format not in ANIMATED_FORMATS or not getattr(source, "is_animated", False):
        return None
    scale = min(1, min(side, ANIMATION_SIDE) / max(source.size))
    size = max(1, round(source.width * scale)), max(1, round(source.height * scale))
    loops = source.info.get("loop", 1)
    frames: list[Image.Image] = []
    durations, area = [], 0
    # Counted as they come: a GIF does not say how many it has, and any frame can enlarge it.
    for frame in ImageSequence.Iterator(source):
        area += frame.width * frame.height
        if len(frames) == MAX_FRAMES:
            raise _Refused(TOO_MANY_FRAMES)
        if area > MAX_MEGAPIXELS * 1_000_000:
            raise _Refused(TOO_MANY_PIXELS_IN_ALL)
        frames.append(frame.convert("RGBA").resize(size, reducing_gap=2))
        frames[-1].info = {}
        duration = frame.info.get("duration", 0)
        durations.append(duration if duration > 10 else 100)  # as browsers play it
    file = BytesIO()
    timing = {"duration": durations, "loop": loops}
    frames[0].save(file, _WEBP, save_all=True, append_images=frames[1:], quality=70, **timing)
    if file.tell() > ANIMATION_MEGABYTES * 1024 * 1024:
        raise _Refused(TOO_HEAVY)
    # The encoder merges frames that are alike.
    moves = getattr(Image.open(file, formats=[_WEBP]), "is_animated", False)
    return (frames[0], file.getvalue()) if moves else None


def pixels(upload: IO[bytes], side: int, *, square: bool) -> Image.Image:
    """Decode a picture, cropped to a square of `side` or else shrunk to fit in one."""
    picture: Image.Image = Image.open(upload, formats=FORMATS)
    if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    least = 2 * side if square else side
    picture.draft(None, (least, least))  # A large JPEG is then never decoded at full size.
    profile = picture.info.get("icc_profile")
    picture = _reduced(picture, least)
    ImageOps.exif_transpose(picture, in_place=True)
    if square:
        picture = ImageOps.fit(picture, (side, side), Image.Resampling.LANCZOS)
    else:
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    if profile:
        # Phones shoot in a wide gamut, which would look faded once its profile is gone.
        with suppress(OSError, ImageCms.PyCMSError):
            source = ImageCms.ImageCmsProfile(BytesIO(profile))
            ImageCms.profileToProfile(picture, source, ImageCms.createProfile("sRGB"), inPlace=True)
    return Image.frombytes(picture.mode, picture.size, picture.tobytes())


def _reduced(picture: Image.Image, side: int) -> Image.Image:
    """Shrink into RGB or RGBA, a tile at a time, since a conversion copies its whole input."""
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
    reduced.info = picture.info  # Keeps the EXIF orientation.
    return reduced


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
