"""A game with every custom of the table: a pregame, a pair, whispers, wills, rooms, spectators."""

from datetime import timedelta

from tests.secrecy.samples import WHISPER

PARTS = {
    "first": ["mafia", "vanilla"],  # shares their seat with "second"
    "whisperer": ["town", "cop"],
    "listener": ["town", "doctor"],
    "bystander": ["town", "vanilla"],
    "ghost": ["town", "vanilla"],
    **{part: ["town", "vanilla"] for part in ("other", "another")},
}
SETTINGS = {
    "pregame_length": timedelta(hours=12),
    "twilight_length": timedelta(hours=1),
    "count_after_posts": 5,
    "allows_wills": True,
    "allows_whispers": True,
    "spectators": "dead",
}


def customs(w):
    swaps = [("whisperer", "listener", ["informed"])]
    table, people = w.deal(PARTS, swaps, "classic", **SETTINGS), w.people
    people |= {"second": people["newcomer"], "informed": people["former"]}
    people |= {"spectator": people["elsewhere"]}
    w.switch_on_phones()
    seat, mod = w.seat, table.mod

    def secret(*known_to):
        return f"{WHISPER} {'in the west' if w.varies(*known_to) else 'in the east'}"

    mod.submits("dashboard/informed/add/", member="Former")
    seat.first.posts(secret("first"), "Moderators")
    mod.submits(f"dashboard/seats/{seat.first.key}/share/", member="Newcomer")
    people["second"].posts(secret("first", "second", "informed"), "Our seat")
    (seat.other if w.varies("informed") else seat.another).submits("confirm/")
    yield "pregame"

    table.close()
    seat.first.submits(
        "whisper/", to=seat.whisperer.key, text=secret("first", "second", "informed")
    )
    seat.other.submits("will/", will=secret())
    if not w.varies("informed"):
        members = [seat.whisperer.key, seat.other.key]
        mod.submits("dashboard/channels/new/", name="The cellar", seats=members, hours="always")
        seat.other.posts(WHISPER, "The cellar")
    mod.rules("kill", seat.ghost)
    people["spectator"].submits("spectate/")
    if not w.varies("spectator", "informed", "ghost"):
        seat.ghost.submits("spectate/")
        seat.ghost.posts(f"{WHISPER} @Di", "Spectators")
        people["spectator"].posts(f"Really, @Di? {WHISPER}", "Spectators")
    people["informed"].posts(secret("informed"), "Informed spectators")
    for voter in (seat.first, people["second"], seat.other, seat.another, seat.listener):
        voter.votes(seat.whisperer)
    table.close()
    yield "twilight"
