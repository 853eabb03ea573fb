"""Theme games, whose characters and unpublished stories differ."""

import re

from games.selectors.theme import places
from games.selectors.thread.pictures import file_of
from tests.secrecy.samples import WHISPER
from tests.secrecy.worlds import accepted
from tests.table import STARCRAFT
from tests.theme.writing import picture, portrays, saved, writes

VILLAGE = {
    "player": ["town", "doctor"],
    "goon": ["mafia", "vanilla", "janitor"],
    "cop": ["town", "cop"],
    "cleaned": ["town", "vanilla"],
    "ghost": ["town", "vanilla", "flipless"],
    **{f"plain{number}": ["town", "vanilla"] for number in range(4)},
}


def _either(w, first, second):
    return second if w.varies() else first


def _secret_character(w, member, **same):
    """The viewers ask for its picture by name, though the twin may have none."""
    if w.varies():
        saved(portrays(w.table, member, **same))
        file_of(w.table.game, SECRET_PICTURES[member.name]).unlink(missing_ok=True)
    else:
        secrets = {"name": f"Count {WHISPER}", "text": "A long tale. " * 40, "claim": WHISPER}
        saved(portrays(w.table, member, **secrets, **same, new_portrait=picture("red", (30, 20))))
        place = places.of(member.viewer.seat)
        SECRET_PICTURES[member.name] = w.table.game.characters.get(place=place).picture
    w.pictures.append(SECRET_PICTURES[member.name])


SECRET_PICTURES = {}  # from the first telling, for the twin's viewers to ask for


def cards_in_flips(w):
    """Flips show characters, but not those of the flipless or the cleaned, nor any safe claim."""
    parts = VILLAGE | {"cop": _either(w, ["town", "cop"], ["town", "cop", "naive"])}
    table, seat = w.deal(parts, [], "classic"), w.seat
    table.mod.submits("theme/", flips="on")
    saved(writes(table, "opening", "It was a **dark** night."))
    saved(portrays(table, seat.player, name="Watson", death=_either(w, WHISPER, "Alas.")))
    saved(portrays(table, seat.cop, name="Lestrade", claim=_either(w, WHISPER, "")))
    saved(writes(table, "dawn-2", _either(w, WHISPER, "")))
    for member in (seat.ghost, seat.cleaned, seat.goon):
        _secret_character(w, member, death=_either(w, f"A {WHISPER} fell.", ""))
    yield "written"

    table.mod.rules("kill", seat.cop)
    assert "Lestrade" in seat.player.sees()
    for part in ("player", "goon", "cleaned", "plain0", "plain1"):
        accepted(getattr(seat, part).votes(seat.ghost))
    table.close()
    accepted(seat.goon.orders("kill", seat.cleaned))
    table.close()
    assert table.dead == {seat.cop.name, seat.ghost.name, seat.cleaned.name}
    yield "dawn"


def partial_flips(w):
    """A Marine dies, who in the twin is infested (S3)."""
    parts = {name.lower(): role for name, role in STARCRAFT.items()}
    parts["player"] = parts.pop("tech")
    table, seat = w.deal(parts, [("marine", "inf", ())], "starcraft"), w.seat
    table.mod.submits("theme/", flips="on")
    _secret_character(w, seat.marine, death="A helmet rolled down the ramp.")
    accepted(w.role.hyb.orders("attack", seat.marine))
    assert "A helmet rolled" in table.close()
    yield "dawn"


def untold(w):
    """The game ends with stories for a death that did not happen, and a dawn that never came."""
    table, seat = w.deal(VILLAGE, [], "classic", secret="the same in both"), w.seat
    for text, send in (
        ("death", lambda **data: portrays(table, seat.player, name="Watson", **data)),
        ("text", lambda **data: table.mod.submits("theme/write/dawn-3/", **data)),
    ):
        saved(send(**{text: _either(w, WHISPER, "Alas.")}, picture=picture()))
    for story in table.game.stories.order_by("occasion"):
        w.pictures += re.findall(r"picture:([\w-]+)", story.source)
    if w.varies():  # which is the kind of difference that `record` asks for
        seat.goon.posts("Hello?", "Moderators")
    table.mod.rules("end", winners="town")
    yield "over"
