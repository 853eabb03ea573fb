"""Decode an uploaded picture in another process, under limits of time and memory.

A small file can cost minutes or gigabytes to decode, and only a process can be stopped part-way. A
web thread waits for each one, so few are decoded at once and the rest are refused.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Literal

import psutil
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from mafia_site import image_decoder

MAX_MEGABYTES = 10
CPU_SECONDS = 10
WAIT_SECONDS = 30  # of wall-clock time
MEMORY_MEGABYTES = 512
AT_ONCE = 2  # for the whole site; one member may use only one
COSTLY_TRIES, COSTLY_MINUTES = 3, 10  # How often a member may run into those limits.
_ROOT = Path(__file__).parents[1]


class _TooCostly(ValidationError):
    pass


def webp(upload: IO[bytes], member: int, side: int, shape: Literal["square", "whole"]) -> bytes:
    """Convert an upload to a WebP of at most `side` pixels each way, or raise `ValidationError`."""
    return _convert(upload, member, side, shape)


def webp_and_animation(upload: IO[bytes], member: int, side: int) -> tuple[bytes, bytes]:
    """The whole picture as `webp` gives it. If it moves, its first frame and an animated WebP."""
    both = _convert(upload, member, side, "animated")
    end = 8 + int.from_bytes(both[4:8], "little")  # A WebP's header gives its length.
    return both[:end], both[end:]


def _convert(upload: IO[bytes], member: int, side: int, shape: str) -> bytes:
    if upload.seek(0, os.SEEK_END) > MAX_MEGABYTES * 1024 * 1024:
        raise ValidationError(too_large())
    upload.seek(0)
    own, costly = f"pictures/member/{member}", f"pictures/costly/{member}"
    if cache.get(costly, 0) >= COSTLY_TRIES:
        raise ValidationError(
            _("%(tries)d of your pictures were too costly to read. Try again in %(wait)d minutes.")
            % {"tries": COSTLY_TRIES, "wait": COSTLY_MINUTES}
        )
    places = [f"pictures/place/{number}" for number in range(AT_ONCE)]
    with (
        _holding([own], _("Your last picture is still being read. Wait for it, then try again.")),
        _holding(places, _("The site is busy reading other pictures. Try again in a moment.")),
    ):
        try:
            return _decode(upload, side, shape)
        except _TooCostly:
            cache.set(costly, cache.get(costly, 0) + 1, COSTLY_MINUTES * 60)
            raise


def too_large() -> str:
    return _("That file is over the limit of %(limit)d MB.") % {"limit": MAX_MEGABYTES}


@contextmanager
def _holding(keys: list[str], refusal: str) -> Iterator[None]:
    """Hold the first free cache key as a lock, or refuse.

    It expires in case this process is killed.
    """
    key = next((key for key in keys if cache.add(key, True, WAIT_SECONDS + 5)), None)
    if key is None:
        raise ValidationError(refusal)
    try:
        yield
    finally:
        cache.delete(key)


def _decode(upload: IO[bytes], side: int, shape: str) -> bytes:
    command = [sys.executable, "-m", image_decoder.__name__, str(side), shape, str(CPU_SECONDS)]
    with TemporaryFile() as file:
        shutil.copyfileobj(upload, file)
        file.seek(0)
        process = subprocess.Popen(
            command, stdin=file, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=_ROOT
        )
    with process:
        try:
            content = _watch(process)
        finally:
            process.kill()
    if process.returncode:
        raise _failure(process.returncode, command)
    return content


def _watch(process: subprocess.Popen[bytes]) -> bytes:
    """Wait for the decoder's output, watching its memory, since macOS enforces no limit."""
    until = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < until:
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=0.025)[0]
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(process.pid).memory_info().rss > MEMORY_MEGABYTES * 1024 * 1024:
                raise _TooCostly(
                    _("That picture needs over %d MB of memory to read. Try a smaller one.")
                    % MEMORY_MEGABYTES
                )
    raise _TooCostly(
        _("The site is too busy to read that picture in %d seconds. Try a smaller one, or wait.")
        % WAIT_SECONDS
    )


def _failure(status: int, command: list[str]) -> Exception:
    if status == -signal.SIGXCPU:
        return _TooCostly(
            _("That picture takes over %d seconds to read. Try a smaller one.") % CPU_SECONDS
        )
    if status == image_decoder.TOO_MANY_PIXELS:
        return ValidationError(
            _("That picture is over the limit of %(limit)d megapixels.")
            % {"limit": image_decoder.MAX_MEGAPIXELS}
        )
    if status == image_decoder.TOO_MANY_FRAMES:
        return ValidationError(
            _("That animation is over the limit of %(limit)d frames. Try a shorter one.")
            % {"limit": image_decoder.MAX_FRAMES}
        )
    if status == image_decoder.TOO_MANY_PIXELS_IN_ALL:
        return ValidationError(
            _(
                "That animation’s frames add up to over %(limit)d megapixels. "
                "Try a shorter or smaller one."
            )
            % {"limit": image_decoder.MAX_MEGAPIXELS}
        )
    if status == image_decoder.TOO_HEAVY:
        return _TooCostly(
            _("That animation is over %(limit)d MB even when compressed. Try a shorter one.")
            % {"limit": image_decoder.ANIMATION_MEGABYTES}
        )
    if status == image_decoder.UNKNOWN_FORMAT:
        return ValidationError(
            _("That file is not a picture that we can read. Use a JPEG, PNG, WebP or GIF.")
        )
    if status in (image_decoder.DAMAGED, -signal.SIGSEGV, -signal.SIGABRT, -signal.SIGBUS):
        return ValidationError(_("That picture is damaged or incomplete."))
    if status < 0:  # The site is stopping, or the machine is short of memory.
        return ValidationError(_("The site was interrupted while reading that picture. Try again."))
    return subprocess.CalledProcessError(status, command)  # The site's fault, not the file's.
