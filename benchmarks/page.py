"""A game page's first load, and how soon a post reaches another open page. Needs Chromium."""

import json
import random
import shutil
import statistics
import sys
import tempfile
import time

from playwright.sync_api import sync_playwright

from tests.system.running import Site

POSTS = 10
TARGET_KB, TARGET_SECONDS = 150, 3
TRANSFERRED = """
[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .map((entry) => entry.transferSize)
"""
# A full page of posts, each of 80 words drawn from the rules' own vocabulary.
SEED = """
import json, random, re
from games import setups
from games.services import posting
from tests.table import MAGE_GUILD, start_game
table = start_game(None, MAGE_GUILD, "mage-guild", options=[])
rng, words = random.Random(1), re.findall("[a-z]+", setups.builtin_source("mage-guild"))
for number in range(49):
    author = list(table.players.values())[number % 15]
    posting.send(author.viewer, "", posting.Draft(" ".join(rng.choices(words, k=80)), 1))
sessions = [each.client.cookies["sessionid"].value for each in (table.liar, table.box)]
print(json.dumps([table.url, sessions]))
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as play:
        path, sessions = json.loads(site.start().evaluate(SEED))
        address = f"http://127.0.0.1:{site.port}"
        browser = play.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        reader, writer = pages = [browser.new_context().new_page() for _each in sessions]
        for page, session in zip(pages, sessions, strict=True):
            page.context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
            page.goto(address + path)
        assert reader.locator(".post").count() == 50
        sizes, delays, rng = reader.evaluate(TRANSFERRED), [], random.Random(1)
        for number in range(POSTS):
            time.sleep(rng.uniform(0, 2))  # anywhere in the reader's round of polling
            writer.get_by_label("Your post").fill(f"Timed post {number}")
            began = time.monotonic()
            writer.get_by_role("button", name="Post", exact=True).click()
            while not reader.locator("#posts").get_by_text(f"Timed post {number}").count():
                assert time.monotonic() - began < 30
                time.sleep(0.02)
            delays.append(time.monotonic() - began)
        browser.close()
    weight = sum(sizes) / 1000
    print(f"First load, 50 posts: {weight:.0f} KB in {len(sizes)} requests (target: {TARGET_KB})")
    print(
        f"From pressing Post to another open page, {POSTS} posts: median "
        f"{statistics.median(delays):.1f} s, most {max(delays):.1f} s (target: {TARGET_SECONDS})"
    )
    if weight >= TARGET_KB or max(delays) >= TARGET_SECONDS:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
