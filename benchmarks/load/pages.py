"""What a game page holds, and what it sends."""

import html
import re
from collections.abc import Iterator
from itertools import cycle
from urllib.parse import urlencode

from benchmarks.load import messages
from benchmarks.load.messages import Reply
from benchmarks.seeding import Player, SeededGame
from benchmarks.table import require

POSTS = 50


def numbers(reply: Reply) -> list[int]:
    """Of the posts that it shows."""
    return [int(number) for number in re.findall(r'data-number="(\d+)"', reply.text)]


def require_page(reply: Reply, player: Player, last: int) -> None:
    require(reply.status == 200, f"The game page answered {reply.status}.")
    wanted = list(range(last - POSTS + 1, last + 1))
    require(numbers(reply) == wanted, f"The game page lacks the {POSTS} posts up to #{last}.")
    card = html.unescape(reply.text.partition("role-card")[2][:2000])
    require(player["role"] in card, "The game page lacks the player's role.")


def counts(reply: Reply, post: int) -> bool:
    """Whether its vote count has the vote made in this post."""
    return f"/posts/{post}/" in reply.text.partition('class="wagons')[2].partition("</ol>")[0]


def poll(reply: Reply, cookie: str, *, refresh: bool = False) -> bytes:
    """The next poll of a page that got this reply. A refresh follows the viewer's own act."""
    element = reply.text.rpartition('id="poll"')[2].partition("</div>")[0]
    address = re.search(r'hx-get="([^"]+)"', element)
    require(address, "A page or its update came without a poll.")
    fields = {
        name: html.unescape(value)
        for name, value in re.findall(r'name="([^"]+)" value="([^"]*)"', element)
    } | ({"fresh": "yes"} if refresh else {})
    return messages.get(f"{html.unescape(address[1])}?{urlencode(fields)}", cookie, htmx=True)


def mark_read(game: SeededGame, cookie: str, number: int) -> bytes:
    return messages.post(f"{game['path']}read/", cookie, {"number": number})


def votes(game: SeededGame, voter: Player) -> Iterator[bytes]:
    """Without end. Each changes the vote, even if the one before was lost; none ends the day."""
    seats = [each["seat"] for each in game["speakers"]]
    for places in cycle([3, 4, 5]):
        option = seats[(seats.index(voter["seat"]) + places) % len(seats)]
        form = {"phase": game["phase"], "option": option, "how": "posted"}
        yield messages.post(f"{game['path']}vote/", voter["cookie"], form)


def post(game: SeededGame, author: Player, text: str, token: str) -> bytes:
    form = {"form_token": token, "follows": "yes", "phase": game["phase"], "text": text}
    return messages.post(f"{game['path']}send/", author["cookie"], form, multipart=True)


def objection(reply: Reply) -> str:
    """The words that came back beside a form. There are none when it went through."""
    if reply.status != 200:
        return f"status {reply.status}"
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", reply.text)).split())
