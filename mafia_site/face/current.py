"""The face as it is now. Every page shows it, so each process keeps a copy for a second."""

import time
from dataclasses import dataclass

from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from mafia_site.face.models import StoredFace

FRESH_SECONDS = 1.0
_STANDARD_ICONS = {
    "mark": "favicon.svg",
    "apple": "icons/app-192.png",
    "small": "icons/app-192.png",
    "large": "icons/app-512.png",
    "maskable": "icons/app-512.png",
}


@dataclass(frozen=True)
class Face:
    own_name: str = ""
    logo: str = ""
    accent: str = ""
    welcome: str = ""
    links: tuple[tuple[str, str], ...] = ()
    rules: str = ""
    hides_checklist: bool = False

    @property
    def name(self) -> str:
        return self.own_name or _("Mafia")

    @property
    def description(self) -> str:
        return _("Forum Mafia: read, reason and vote.")

    @property
    def icons(self) -> dict[str, str]:
        """Each icon's path, by its kind."""
        if self.logo:
            names = {kind: icon_filename(self.logo, kind) for kind in _STANDARD_ICONS}
            return {kind: reverse("site_icon", args=[name]) for kind, name in names.items()}
        return {kind: static(name) for kind, name in _STANDARD_ICONS.items()}


@dataclass
class _Copy:
    face: Face
    read_at: float


_copy = _Copy(Face(), float("-inf"))


def icon_filename(logo: str, kind: str) -> str:
    return f"{logo}-{kind}.png"


def face() -> Face:
    return reread() if time.monotonic() - _copy.read_at > FRESH_SECONDS else _copy.face


def last_read() -> Face:
    """Never asks the database, so an error page can use it."""
    return _copy.face


def reread() -> Face:
    row = StoredFace.objects.filter(pk=1).first() or StoredFace()
    links = tuple((label, address) for label, address in row.links)
    found = Face(row.name, row.logo, row.accent, row.welcome, links, row.rules, row.hides_checklist)
    # `{% kept %}` compares the face on every page, which is quickest with the very same object.
    if found != _copy.face:
        _copy.face = found
    _copy.read_at = time.monotonic()
    return _copy.face
