from datetime import timedelta

from games.selectors import log
from games.selectors.replay import rebuild
from games.services import undo


def undo_last_close(table):
    viewer = table.mod.viewer
    undo.undo(viewer, "A slip", unlock=True, time=timedelta(hours=1), seen=log.mark(viewer))


def test_the_record_rebuilds_the_game_through_orders_rulings_and_undos(night_one):
    table = night_one
    for act in (
        lambda: None,
        lambda: table.hyb.orders("attack", table.marine),
        table.close,
        lambda: table.ghost.votes(table.tech),
        lambda: table.mod.rules("kill", table.medic),
        table.close,
        lambda: undo_last_close(table),
        lambda: undo_last_close(table),
    ):
        act()
        assert rebuild(table.game) == table.game.state
    assert table.dead == set()
    assert table.game.entries.count() == 7
