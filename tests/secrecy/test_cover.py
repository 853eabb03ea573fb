"""With "Cover my role" on, no page shows a secret to someone who looks over a shoulder."""

import re
from html.parser import HTMLParser

import pytest
from django.http import HttpResponse
from django.template import engines

from games.models import THREAD, Bookmark, ReadMark
from games.selectors.play import game_page
from games.views.play import game_pages
from tests.secrecy.looking import TOKENS, undone
from tests.secrecy.samples import WHISPER
from tests.secrecy.starcraft import PARTS, SWAPS, starcraft
from tests.secrecy.worlds import World, accepted, assert_none, differences
from tests.table import START

UNCLOSED = {"br", "hr", "img", "input", "link", "meta"}
SHOWN_AS_TEXT = ("alt", "placeholder", "title", "aria-label")


class Covered(HTMLParser):
    """What can be read of a page under cover.css. tests/browser holds that to a real browser."""

    def __init__(self, html):
        super().__init__()
        self.open, self.words, self.says_so = [], [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        is_secret = "secret" in has.get("class", "").split()
        self.says_so |= is_secret and "main" in dict(self.open)
        # Safari shows an <option> whatever its style says.
        self.open.append((tag, (is_secret and tag != "option") or "hidden" in has))
        for name in (*SHOWN_AS_TEXT, *["value"] * (has.get("type") != "hidden")):
            self.handle_data(has.get(name) or "")
        if tag in UNCLOSED:
            self.open.pop()

    def handle_endtag(self, tag):
        if tag not in UNCLOSED:
            assert self.open.pop()[0] == tag

    def handle_data(self, data):
        if not any(is_hidden for _tag, is_hidden in self.open):
            self.words += data.split()

    def __str__(self):
        return "\n".join([*self.words, f"says that it covers something: {self.says_so}"])


def readable(clock, story, moment, viewers, wanted, *, is_twin):
    """Each whole page. A live update only replaces a part of one, in its place."""
    clock.move_to(START)
    TOKENS.seed("the start")
    with undone():
        world = World(clock, is_twin=is_twin).until(story, moment)
        # On a public post, a reader's own ribbon and "New" line tell nothing of the game.
        Bookmark.objects.filter(post__channel=THREAD).delete()
        ReadMark.objects.filter(channel=THREAD).delete()
        scenes = {who: world.scene(who) for who in viewers}
        return scenes[viewers[0]].forbidden_words, {
            (who, label): str(Covered(reply.body))
            for who, scene in scenes.items()
            for label, reply in scene.sweep(lambda r, method: method == "GET" and wanted(r)).items()
            if reply.status == 200 and reply.body.lstrip().startswith("<!doctype")
        }


def uncovered(clock, story, moment, viewers, wanted):
    """The two games differ in every secret, the viewers' own roles included."""
    (telling, first), (_, twin) = (
        readable(clock, story, moment, viewers, wanted, is_twin=each) for each in (False, True)
    )
    both = first.keys() & twin.keys()
    assert both
    yield from differences(*({key: each[key] for key in both} for each in (first, twin)))
    for key, text in (first | twin).items():
        # Such as a team's channel. "Mafia" is the site's name, and the setup's.
        names = set() if key in both else set(telling.findall(text)) - {"Mafia"}
        if names or (WHISPER in text and WHISPER not in key[1]):
            yield f"{key} shows {names or WHISPER}"


def a_night_in_the_hive(w):
    """Bo is the Cerebrate in one game, and a Ghost in the other."""
    table = w.deal(PARTS, SWAPS, "starcraft")
    accepted(w.role.cerebrate.orders("attack", w.seat.victim, actor=w.role.infested))
    w.role.infested.posts(f"The {WHISPER} is yours, @{w.role.cerebrate.name}.", "Hive")
    w.role.cerebrate.posts("Stay close.", "Hive")
    table.mod.rules("tell", w.role.cerebrate, text=f"You dream of a {WHISPER}.")
    yield "night"


def at_the_table(route):
    return route.is_in_a_game and not route.is_for_moderators


def elsewhere(route):
    return not at_the_table(route)


@pytest.mark.slow
@pytest.mark.parametrize("wanted", [at_the_table, elsewhere])
def test_no_page_shows_a_player_s_role_team_or_orders(clock, wanted):
    assert_none(list(uncovered(clock, a_night_in_the_hive, "night", ["cerebrate"], wanted)))


@pytest.mark.soak
@pytest.mark.parametrize(
    ("moment", "viewers"), [("day", ["templar", "marine"]), ("night", ["zealot", "hybrid", "mod"])]
)
def test_no_page_shows_results_notes_ballots_or_what_a_moderator_knows(clock, moment, viewers):
    assert_none(list(uncovered(clock, starcraft, moment, viewers, lambda route: True)))


@pytest.mark.slow
def test_a_new_page_is_covered_unless_it_says_otherwise_and_is_then_found(clock, monkeypatch):
    def found(opening):
        source = '{% extends "games/frame.html" %}' + opening
        source += "{% block page %}{{ role }}{% endblock %}"

        def show(request, viewer, *_template, **_context):
            context = {"frame": game_page.frame(viewer), "now": START}
            context["role"] = viewer.perspective.own.casting.role
            return HttpResponse(engines["django"].from_string(source).render(context, request))

        monkeypatch.setattr(game_pages, "show", show)
        profiles = lambda route: route.name == "profiles"  # noqa: E731
        return "".join(uncovered(clock, a_night_in_the_hive, "night", ["cerebrate"], profiles))

    assert not found("")
    assert "-cerebrate" in found("{% block secrecy %}{% endblock %}")


def test_the_thread_can_still_be_read_and_written_in_but_a_silence_is_not_told(guild):
    guild.liar.orders("silence", guild.box)
    guild.close()
    guild.angel.posts("Good morning")

    assert re.search(r"Good\nmorning.*Your\npost", str(Covered(guild.angel.get().text)), re.S)
    assert "silenced" in guild.box.sees()
    assert "silenced" not in str(Covered(guild.box.get().text))
