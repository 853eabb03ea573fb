"""A public game's link unfolds in a chat. `tests/secrecy/test_previews.py` has what must not."""

from games.services.hosting import signups
from tests.afterwards.endings import end
from tests.face.chat import unfolded
from tests.filling.lobby import administrator
from tests.table import open_signups


def test_a_game_that_takes_sign_ups_says_how_full_it_is(clock, settings):
    settings.SITE_URL = "https://mafia.example.org"
    table = open_signups(clock, title='Say "when" <b>', size=9)
    signups.join(table.member("Ada").viewer)

    assert unfolded(table.member().get()) == {
        "og:type": "website",
        "og:site_name": "Mafia",
        "og:title": 'Say "when" <b>',
        "og:description": "Sign-ups open: 1 of 9 · StarCraft Mafia",
        "og:url": f"https://mafia.example.org{table.url}",
        "og:image": "https://mafia.example.org/static/icons/app-512.png",
        "twitter:card": "summary",
    }


def test_the_preview_follows_the_game_to_its_result(night_one):
    def state(path=""):
        return unfolded(night_one.member().get(path))["og:description"].partition(" · ")[0]

    assert state() == "Night 1"
    night_one.close()
    assert state("posts/1/") == "Day 1"
    end(night_one, "zerg")
    assert "Zerg" in state()


def test_a_queued_game_is_not_said_to_be_open(clock):
    administrator(approves=True)
    tags = unfolded(open_signups(clock).member().get())

    assert tags["og:description"] == "Sign-ups have yet to open · StarCraft Mafia"


def test_a_game_that_is_called_off_says_so(clock):
    table = open_signups(clock)
    table.mod.submits("call-off/", why="Too few")

    assert unfolded(table.member().get())["og:description"] == "Called off · StarCraft Mafia"
