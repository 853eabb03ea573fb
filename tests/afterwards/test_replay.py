import pytest

from games.selectors.afterwards.replay import BrokenRecordError, rebuild
from tests.afterwards.endings import undo_last_close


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


def test_a_record_with_an_impossible_order_is_not_rebuilt(night_one):
    night_one.hyb.orders("attack", night_one.marine)
    entry = night_one.game.entries.get()
    night_one.game.entries.update(act={**entry.act, "ability": "mental-probe"})

    with pytest.raises(BrokenRecordError):
        rebuild(night_one.game)
