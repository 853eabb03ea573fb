"""A closed game under aliases, from its sign-ups to its start, with a reviewer.

The reviewer knows the cast, and never the deal. Everyone else knows neither, nor that there is a
review, nor who shares a seat.
"""

from games import engine, serialising
from tests.secrecy.samples import WHISPER
from tests.secrecy.worlds import ADDRESS, NAMES
from tests.table import open_signups


def reviews(w):
    sanity = "naive" if w.varies("reviewer") else "insane"
    seats = [("mafia", "vanilla"), ("town", "cop", (sanity,)), *[("town", "vanilla")] * 3]
    if w.varies():
        seats.reverse()  # so that the same dice deal them to other seats
    table = open_signups(
        w.clock,
        "classic",
        secret="one secret",  # which picks the aliases
        size=5,
        minimum=5,
        starts_when_full=False,
        anonymous=True,
        allows_pairs=True,
        switches=["closed"],
        edited_cast=serialising.dump_cast(engine.Cast(tuple(engine.Casting(*s) for s in seats))),
        **ADDRESS,
    )
    reviewer, invited, partner = map(table.member, ("Kit", "Lu", "Max"))
    w.gather(table, {"reviewer": reviewer, "invited": invited})
    players = [table.member(name) for name in NAMES[:5]]
    for player in players:
        player.submits("join/")
        player.submits("signup-thread/", text=f"{player.name} is in.")
    owner = players[1 if w.varies() else 0]
    partner.submits("share/", owner=owner.name)
    owner.submits("share/answer/", do="agree", name="Max")

    table.mod.submits("review/", do="invite", member="Lu")
    if not w.varies("reviewer"):
        table.mod.submits("review/", do="invite", member="Kit")
        reviewer.submits("review/", do="accept")
        assert WHISPER in reviewer.submits("review/", text=WHISPER).text
    yield "sign-ups"

    table.mod.submits("signups/", do="start")
    assert partner.viewer.seat == owner.viewer.seat
    yield "begun"
