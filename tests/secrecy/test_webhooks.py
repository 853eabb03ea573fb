"""A webhook is a signed-out spectator: it hears the same of two games that differ in secrets."""

from datetime import timedelta

import pytest

from games.models import Game
from games.selectors.notices.chat import WRITER
from games.services.notices import reminders
from mafia_site import outbox
from mafia_site.webhooks import notes
from mafia_site.webhooks.models import Message
from tests.secrecy.aliases import aliases
from tests.secrecy.customs import customs
from tests.secrecy.starcraft import starcraft
from tests.secrecy.themes import partial_flips
from tests.secrecy.worlds import assert_none, leaks
from tests.table import STARCRAFT, start_game
from tests.webhooks.conftest import site

__all__ = ["site"]
pytestmark = pytest.mark.usefixtures("_outputs")


def heard_and_leaked(clock, site, story):
    heard = []

    def told(world):
        site.requests.clear()
        for moment in story(world):
            reminders.send_due()
            world.table.mod.submits("dashboard/advert/")
            yield moment

    def look(scene, who, moment):
        heard.extend(body["content"] for _path, _headers, body in site.requests)
        return {"webhook": list(site.requests)}

    found = leaks(clock, told, ["visitor"], look)
    return "\n".join(heard), found


@pytest.mark.parametrize(
    "story",
    [
        *(pytest.param(each, marks=pytest.mark.slow) for each in (starcraft, aliases)),
        *(pytest.param(each, marks=pytest.mark.soak) for each in (customs, partial_flips)),
    ],
)
def test_a_webhook_cannot_tell_two_games_apart_by_their_secrets(clock, site, story):
    heard, found = heard_and_leaked(clock, site, story)

    assert_none(found)
    assert "The game begins" in heard
    assert "needs a replacement" in heard


@pytest.mark.slow
def test_a_webhook_that_named_who_is_behind_an_alias_would_be_caught(clock, site, monkeypatch):
    def careless(slug, about):
        holders = Game.objects.get(slug=slug).seats.order_by("number")
        names = holders.exclude(tenures__user=None).values_list(
            "tenures__user__username", flat=True
        )
        return notes.Note("Players", list(names), "/")

    outbox.run_due()  # Imports the real writer.
    monkeypatch.setitem(notes.writers, WRITER, careless)

    assert any("'webhook') differs" in each for each in heard_and_leaked(clock, site, aliases)[1])


@pytest.mark.parametrize("visibility", ["invitation", "private"])
def test_a_game_that_is_not_public_queues_and_sends_nothing(clock, site, visibility):
    table = start_game(clock, STARCRAFT, visibility=visibility)
    clock.run_to(table.phase.deadline - timedelta(hours=1))
    reminders.send_due()
    table.close()
    table.mod.submits("dashboard/advert/")
    table.mod.rules("end", winners="zerg")

    assert table.game.is_over
    assert (Message.objects.count(), site.news(), site.requests) == (0, [], [])
