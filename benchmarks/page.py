"""A game page's first load, and how soon a post reaches another open page. Needs Chromium."""

import shutil
import time
from http.cookies import SimpleCookie
from random import Random
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import QUICK, seeding
from benchmarks.table import Row, require

POSTS = 3 if QUICK else 10
TARGET_KB, TARGET_SECONDS = 150, 3
TRANSFERRED = """
[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .map((entry) => entry.transferSize)
"""


def rows() -> list[Row]:
    chromium = shutil.which("chromium")
    require(chromium, "Chromium is not installed (on Debian: apt install chromium).")
    with seeding.serving("mid_game", posts=100, days=1) as (site, games), sync_playwright() as play:
        browser = play.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        address = f"http://127.0.0.1:{site.port}{games[0]['path']}"
        reader, writer = (_open(browser, address, p["cookie"]) for p in games[0]["speakers"][:2])
        require(reader.locator(".post").count() == 50, "The page lacks its 50 posts.")
        weight = sum(reader.evaluate(TRANSFERRED)) / 1000
        delays = [_journey(writer, reader, number) for number in range(POSTS)]
        browser.close()
    return [
        Row(
            "A player's page of 50 posts, on Chromium's first visit",
            f"{weight:.0f} KB transferred",
            f"under {TARGET_KB} KB",
            weight < TARGET_KB,
        ),
        Row(
            f"From pressing Post to its showing on another open page, {POSTS} posts",
            f"median {median(delays):.1f} s, most {max(delays):.1f} s",
            f"under {TARGET_SECONDS} s",
            max(delays) < TARGET_SECONDS,
        ),
    ]


def _open(browser: Browser, address: str, cookie: str) -> Page:
    page = browser.new_context().new_page()
    for name, each in SimpleCookie(cookie).items():
        page.context.add_cookies(
            [{"name": name, "value": each.value, "domain": "127.0.0.1", "path": "/"}]
        )
    page.goto(address)
    return page


def _journey(writer: Page, reader: Page, number: int) -> float:
    time.sleep(Random(number).uniform(0, 2))  # anywhere in the reader's round of polling
    writer.get_by_label("Your post").fill(f"Timed post {number}")
    began = time.monotonic()
    writer.get_by_role("button", name="Post", exact=True).click()
    while not reader.locator("#posts").get_by_text(f"Timed post {number}").count():
        require(time.monotonic() - began < 30, "A post never reached the other page.")
        time.sleep(0.02)
    return time.monotonic() - began
