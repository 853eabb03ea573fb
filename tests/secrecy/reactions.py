"""Reactions under aliases, in the mafia's den, and from a medium who has no name."""

from tests.secrecy.worlds import ADDRESS, NAMES, accepted
from tests.table import STARCRAFT, start_game
from tests.thread.reacting import reacts

PARTS = {
    "medium": ["town", "medium"],
    "plain": ["town", "vanilla"],
    "ghost": ["town", "vanilla"],
    "bystander": ["town", "vanilla"],
    "another": ["town", "vanilla"],
    "goon": ["mafia", "vanilla"],
}


def in_private(w):
    table = w.deal(PARTS, [("medium", "plain", ())], "classic")
    seat, role = w.seat, w.role
    table.mod.rules("kill", seat.ghost)
    table.close()
    accepted(seat.ghost.posts("Is anyone there?", "séance"))
    accepted(seat.goon.posts("All alone.", "den"))
    yield "before"

    accepted(reacts(role.medium, 1, "👀", "séance"))
    if w.varies("ghost"):
        accepted(reacts(seat.ghost, 1, "🤔", "séance"))
    if w.varies("goon"):
        accepted(reacts(seat.goon, 1, "😂", "den"))
        accepted(reacts(table.mod, 1, "👍", "den"))
    yield "reacted"


def under_aliases(w):
    """The same aliases react, but other members hold them, and another takes over a seat."""
    cast = dict(zip(NAMES, STARCRAFT.values(), strict=False))
    player, *others = cast
    if w.varies():
        others.reverse()  # aliases are handed out in the order of joining
    joined = {name: cast[name] for name in [player, *others]}
    table = start_game(w.clock, joined, anonymous=True, **ADDRESS)
    w.gather(table, {"player": table.players[player]})
    first, second = (table.players[name] for name in others[:2])
    table.close()
    yield "before"

    for member in (first, second, w.people["player"]):
        accepted(reacts(member, 1))
    accepted(reacts(second, 2, "👎"))
    newcomer = "Former" if w.varies() else "Newcomer"
    table.mod.submits(f"dashboard/seats/{second.key}/replace/", reason="Away", newcomer=newcomer)
    accepted(reacts(w.people[newcomer.lower()], 2, "👎", back=True))
    yield "reacted"
