"""Games in mid-play, with talk that reads like a real table's."""

from tests.table import STARCRAFT, start_game

CAST = dict(
    zip(
        ["Orla", "Bram", "Ada", "Kit", "Tansy", "Old Pike", "Zoë", "Алиса"],
        STARCRAFT.values(),
        strict=True,
    )
)
GUILD = {
    "Ada": "angel",
    "Bram": "liar",
    "Kit": "normal",
    "Marlow": "stone",
    "Marnie": "box",
    "Old Pike": "researcher",
    "Orla": "thinker",
    "Tansy": "machine",
    "Zoë": "dreamer",
}
TALK = [
    ("Bram", "Old Pike never hurt anyone. Who was he making nervous?"),
    ("Zoë", "Kit asked twice last night what the Medic was planning. Why would a Zealot care?"),
    ("Kit", "Because I would like to live? That is a thin case, @Zoë. **vote Zoë**"),
    (
        "Ada",
        '[quote="Kit" post=5]That is a thin case[/quote]\n'
        "It would be, if I had not looked into your mind last night. **vote Kit**",
    ),
    ("Zoë", "That will do for me. **vote Kit**"),
]


def starcraft(clock):
    """Day 1. Ada has probed Kit, who is a Hybrid."""
    table = start_game(clock, CAST, title="Trouble on Mar Sara")
    at = table.players
    at["Kit"].orders("attack", at["Old Pike"])
    at["Ada"].orders("mental-probe", at["Kit"])
    at["Zoë"].orders("nanite-injection", at["Bram"])
    at["Orla"].orders("attack", at["Bram"], actor=at["Tansy"])
    at["Orla"].posts("Lie low today.", "Hive")
    table.close()
    for name, text in TALK:
        clock.run(minutes=47)
        at[name].posts(text)
    at["Алиса"].votes(at["Kit"], "private")
    at["Bram"].posts("Does my cloak help against the vote?", "Moderators")
    return table


def mage_guild(clock, **settings):
    """Night 1, with a kill and its clue standing."""
    table = start_game(clock, GUILD, "mage-guild", title="The Guild's winter game", **settings)
    table.kit.orders("kill", table.marlow, clue="Three letters, and a tool bag")
    table.bram.orders("silence", table.marnie)
    return table
