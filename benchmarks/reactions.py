"""A game page with reactions on each of its 50 posts, against the same page with none."""

import gc
import gzip
import time
from statistics import median

from benchmarks import QUICK, in_process
from benchmarks.seeding import SeededGame
from benchmarks.table import Row, require

ROUNDS = 5 if QUICK else 61
PAGE = range(51, 101)
EACH, KINDS = 6, 3  # reactions to each post, and the emoji among them
TARGET = 1.3


class Table:
    """A seeded game, and a browser for each player who may post."""

    def __init__(self, game: SeededGame) -> None:
        from django.test import Client

        self.game, self.clients = game, [Client() for _ in game["speakers"]]
        for client, speaker in zip(self.clients, game["speakers"], strict=True):
            client.cookies.load(speaker["cookie"])

    def send(self, who: int, path: str, **form: str):
        client, form["phase"] = self.clients[who % len(self.clients)], self.game["phase"]
        return client.post(self.game["path"] + path, form, headers={"HX-Request": "true"})

    def react(self, who: int, post: int, emoji: str) -> None:
        reply = self.send(who, f"posts/{post}/react/", emoji=emoji)
        require(reply.status_code == 204, f"A reaction was refused: {reply.text}")

    def vote(self, turn: int) -> None:
        """Each votes for a near neighbour, so that no wagon ends the day."""
        speakers = self.game["speakers"]
        target = speakers[(turn + 3 + turn // len(speakers) % 2) % len(speakers)]["seat"]
        reply = self.send(turn, "vote/", option=target, how="posted")
        require("error" not in reply.text, "A vote was refused.")

    def read(self) -> bytes:
        return self.clients[0].get(self.game["path"], {"page": 2}).content


def cpu_ms(act, *arguments) -> float:
    began = time.process_time()
    act(*arguments)
    return 1000 * (time.process_time() - began)


def rows() -> list[Row]:
    in_process.set_up()
    from django.conf import settings
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from benchmarks.seeding import scenes
    from games.selectors.thread.reactions import EMOJI

    settings.ALLOWED_HOSTS = ["testserver"]
    tables = full, bare = [Table(each) for each in scenes.mid_game(posts=100, games=2, days=1)]
    for post in PAGE:
        for place in range(EACH):
            full.react(post + place, post, EMOJI[place % KINDS])
    pages = [table.read() for table in tables]
    drawn = [page.count(b'/react/" name=') for page in pages]
    require(drawn == [KINDS * len(PAGE), 0], "The pages lack their reactions.")
    gc.collect()
    gc.freeze()

    def queries(table: Table) -> int:
        with CaptureQueriesContext(connection) as made:
            table.read()
        return len(made)

    def after_a_vote(table: Table, turn: int) -> float:
        table.vote(turn)
        return cpu_ms(table.read)

    def compared(work: str, turns: list[list[float]]) -> Row:
        ours, theirs = (median(each) for each in zip(*turns, strict=True))
        result = f"{ours / theirs:.2f} times the CPU: {ours:.1f} ms against {theirs:.1f} ms"
        return Row(work, result, f"at most {TARGET} times", ours / theirs <= TARGET)

    made, sizes = [*map(queries, tables)], [len(gzip.compress(page)) / 1000 for page in pages]
    steady = [[cpu_ms(table.read) for table in tables] for _ in range(ROUNDS)]
    fresh = [[after_a_vote(table, turn) for table in tables] for turn in range(ROUNDS)]
    writes = [
        [cpu_ms(bare.react, turn, turn + 1, EMOJI[0]), cpu_ms(full.vote, ROUNDS + turn)]
        for turn in range(ROUNDS)
    ]
    return [
        compared(f"The game page with {EACH} reactions to each of 50 posts, against none", steady),
        compared("The same, just after a vote", fresh),
        Row("Its queries", f"{made[0]} against {made[1]}", "no more", made[0] <= made[1]),
        Row("Its HTML, gzipped", f"{sizes[0]:.1f} KB against {sizes[1]:.1f} KB"),
        compared("Giving a reaction, against posting a vote", writes),
    ]
