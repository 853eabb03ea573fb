"""A reader's private notes on each player."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from games.access import Viewer
from games.models import SeatNote
from games.selectors.people import Player

READS = {
    2: _("Innocent"),
    1: _("Leans innocent"),
    0: _("Unsure"),
    -1: _("Leans guilty"),
    -2: _("Guilty"),
}


@dataclass(frozen=True)
class Noted(Player):
    read: int | None
    note: str

    @property
    def read_name(self) -> str:
        return "" if self.read is None else str(READS[self.read])

    @property
    def read_tone(self) -> str:
        return "" if not self.read else "ok" if self.read > 0 else "error"


def noted(viewer: Viewer, players: list[Player]) -> list[Noted]:
    kept = {}
    if viewer.user:
        mine = SeatNote.objects.filter(user=viewer.user, seat__game=viewer.game)
        rows = mine.values_list("seat__number", "read", "text")
        kept = {str(number): (read, text) for number, read, text in rows}
    return [
        Noted(**vars(player), read=read, note=text)
        for player in players
        for read, text in [kept.get(player.face.key, (None, ""))]
    ]
