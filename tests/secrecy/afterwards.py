"""A game that is over. Its roles are out; private lines and notes stay private."""

from tests.secrecy.samples import WHISPER
from tests.secrecy.worlds import ADDRESS, NAMES
from tests.table import STARCRAFT, start_game


def afterwards(w):
    table = start_game(w.clock, dict(zip(NAMES, STARCRAFT.values(), strict=False)), **ADDRESS)
    w.gather(table, {"player": table.ada})
    table.ada.posts("Stay close.", "Hive")
    table.bo.posts("Good evening.")
    table.close()
    w.share_picture(table.bo, "Moderators", really=w.varies())
    if w.varies():
        table.bo.posts(f"May I name the {WHISPER}, @Ada?", "Moderators")
        table.mod.posts("You may not.", "Bo")
        table.mod.submits(f"dashboard/seats/{table.ada.key}/", notes=WHISPER)
        w.keep_notes(table.bo)
    table.mod.rules("end", winners="zerg")
    assert table.game.is_over
    yield "over"
