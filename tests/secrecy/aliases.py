"""An anonymous game. The same aliases do the same things, and other members hold them."""

from tests.secrecy.worlds import ADDRESS, NAMES
from tests.table import STARCRAFT, start_game


def aliases(w):
    cast = dict(zip(NAMES, STARCRAFT.values(), strict=False))
    player, *others = cast
    if w.varies():
        others.reverse()  # aliases are handed out in the order of joining
        cast["Flo"] = "firebat"  # and only the size of each team is told (S2)
    joined = {name: cast[name] for name in [player, *others]}
    table = start_game(w.clock, joined, anonymous=True, **ADDRESS)
    w.gather(table, {"player": table.players[player]})
    first, second, third = (table.players[name] for name in others[:3])
    first.posts(f"I think @Bo is {second.viewer.seat.name}, and @Ada knows it.")
    second.posts("Guess again.")
    second.submits("posts/3/edit/", text="Guess once more.")
    table.close()
    third.votes(first)
    newcomer = "Former" if w.varies() else "Newcomer"
    table.mod.submits(f"dashboard/seats/{second.key}/replace/", newcomer=newcomer, reason="Away")
    assert second.viewer.seat is None
    yield "day"
