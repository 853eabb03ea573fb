"""The folder that holds the database, uploads, queue and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from mafia_site.environment import SetupError


def prepare(folder: Path) -> None:
    """Create the folder for its owner's eyes only, and prove that it can be written."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "Not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise SetupError(
            f"The data folder {folder} cannot be written ({cause}). "
            "Set MAFIA_DATA_DIR to one that can."
        ) from None


@cache
def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        prepare(folder)
        # Linked into place, so that processes which start together agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    if key := path.read_text().strip():
        return key
    raise SetupError(f"{path} is empty. Restore it, or delete it to have a new key made.")
