"""The secrecy test can fail: each of these leaks is planted in the site, and is found."""

import logging
from dataclasses import replace

import pytest
from django.core.mail import EmailMessage

from games.models import ALL, Game, Post
from games.selectors.play import game_page, people
from games.selectors.thread import paging
from games.services.locking import Declined, LockedGame
from games.services.notices import notifying
from games.services.play import orders
from games.services.study import notebook
from games.services.thread import new_posts, posting
from games.views.play import game_pages
from mafia_site import outbox
from mafia_site.notifications import push
from mafia_site.operating import logs
from tests import polling
from tests.secrecy.aliases import aliases
from tests.secrecy.starcraft import PARTS, SWAPS
from tests.secrecy.worlds import World, accepted, leaks, record

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("_outputs")]


def a_short_night(w):
    w.deal(PARTS, SWAPS, "starcraft")
    yield "dusk"
    if w.varies():
        accepted(w.role.hybrid.orders("attack", w.seat.victim))
        w.role.cerebrate.posts("Stay close.", "Hive")
    yield "night"
    w.seat.host.posts("Good evening.")
    yield "later"


@pytest.fixture
def found(clock):
    """Where the Medic can tell the two games apart."""

    def search(*names):
        def look(scene, who, moment):
            wanted = names and moment == "night"
            return scene.sweep(lambda route, method: route.name in names) if wanted else {}

        return "\n".join(leaks(clock, a_short_night, ["medic"], look))

    return search


def before(monkeypatch, module, name, planted):
    honest = getattr(module, name)

    def leaky(*args, **kwargs):
        planted(*args)
        return honest(*args, **kwargs)

    monkeypatch.setattr(module, name, leaky)


def test_with_nothing_planted_nothing_is_found_and_the_poll_stays_quiet(clock):
    quiet = []

    def look(scene, who, moment):
        quiet.append(scene.glance(pages.get("last")).get("short cut"))
        pages["last"] = None if moment == "later" else scene.ask("GET", scene.url)
        return {}

    pages = {}
    assert leaks(clock, a_short_night, ["medic"], look) == []
    assert quiet[:2] == quiet[3:5] == [None, polling.QUIET]
    assert "Good evening." in quiet[2]


def test_the_sites_own_notices_mail_and_pushes_are_among_what_is_compared(clock):
    seen, _faults, _secrets = record(a_short_night, World(clock, ["medic"]), lambda *_: {})
    assert "has begun" in str(seen["medic", "dusk", "notices"])
    assert "has begun" in str(seen["medic", "dusk", "mail"])
    assert "has begun" in str(seen["medic", "dusk", "pushes"])


def test_roles_in_the_list_of_players_are_found(found, monkeypatch):
    honest = people.players
    monkeypatch.setattr(people, "players", lambda v: honest(replace(v, seat=None, moderates=True)))
    assert "'dusk', 'page') differs" in found()


def test_a_counter_that_moves_on_a_secret_act_is_found(found, monkeypatch):
    before(monkeypatch, LockedGame, "touch", lambda table, *_: table.touched.add(ALL))
    assert "'night', 'short cut') differs" in found()


def test_post_numbers_that_count_private_posts_are_found(found, monkeypatch):
    monkeypatch.setattr(new_posts, "_end", lambda *_: paging.End(*[Post.objects.count()] * 2))
    leaked = found()
    assert "'later', 'page') differs" in leaked
    assert "'night', 'page') differs" not in leaked


def test_a_notice_and_a_mail_about_a_private_post_are_found(found, monkeypatch):
    def tell_everyone(table, *_):
        notifying.to_players(table, "There is a new post.")
        outbox.queue_mail(EmailMessage("A new post", to=["flo@example.org"]))

    before(monkeypatch, posting, "write", tell_everyone)
    leaked = found()
    assert "'night', 'notices') differs" in leaked
    assert "'night', 'mail') differs" in leaked


@pytest.mark.slow
def test_a_secret_in_a_push_alone_is_found(found, monkeypatch):
    honest = push.send

    def with_the_first_role(device, letter, *rest, **how):
        role = Game.objects.get(status="running").state.seats["2"].casting.role
        honest(device, replace(letter, detail=role), *rest, **how)

    monkeypatch.setattr(push, "send", with_the_first_role)
    leaked = found()
    assert "'dusk', 'pushes') differs" in leaked
    assert "'mail') differs" not in leaked


@pytest.mark.slow
def test_a_line_in_the_log_for_each_order_is_found(found, monkeypatch):
    before(monkeypatch, orders, "give", lambda *_: logging.getLogger("games").warning("An order."))
    assert "'night', 'log') differs" in found()


@pytest.mark.slow
def test_an_error_is_logged_without_its_words_and_would_be_found_with_them(clock, monkeypatch):
    def crash(viewer, _order):
        raise ValueError(viewer.perspective.own.casting.role)

    def look(scene, who, moment):
        scene.ask("POST", f"{scene.url}order/")
        scene.faults.clear()  # of the 500
        return {}

    def dusk(w):
        yield next(a_short_night(w))

    before(monkeypatch, orders, "give", crash)
    seen, faults, _secrets = record(dusk, World(clock, ["medic"]), look)
    assert ("ValueError" in str(seen["medic", "dusk", "log"]), faults) == (True, [])

    monkeypatch.setattr(logs, "_summary", str)
    assert "“medic” is in the log" in str(record(dusk, World(clock, ["medic"]), look)[1])


@pytest.mark.slow
def test_what_one_viewer_leaves_on_the_shared_copy_of_a_game_is_found(found, monkeypatch):
    honest = people.players

    def kept_on_the_game(viewer):
        return vars(viewer.game).setdefault("players", honest(viewer))

    monkeypatch.setattr(people, "players", kept_on_the_game)
    assert "'dusk', 'page') differs" in found()


@pytest.mark.slow
@pytest.mark.parametrize("badge", ["Immune on Night 1", "Bot"])
def test_a_badge_that_unmasks_an_alias_is_found(clock, monkeypatch, badge):
    def unmasked(player, seat):
        if badge == "Bot":
            return replace(player, face=replace(player.face, is_bot=seat.is_bot))
        return replace(player, immune=seat.immune)

    def players(viewer):
        return [unmasked(each, viewer.game.roster[each.face.key]) for each in honest(viewer)]

    honest = people.players
    monkeypatch.setattr(people, "players", players)
    assert f">{badge}<" in "".join(leaks(clock, aliases, ["visitor"]))


def test_a_refusal_that_rests_on_a_secret_is_found(found, monkeypatch):
    def spare_the_zerg(viewer, order):
        seats = replace(viewer, seat=None, moderates=True).perspective.secrets
        if any(each.seat in order.targets and each.casting.team == "zerg" for each in seats):
            raise Declined("Not that one.")

    before(monkeypatch, orders, "give", spare_the_zerg)
    assert "POST /games/thelongnight/order/" in found("order")


def test_a_stored_page_a_get_that_writes_and_a_role_in_a_title_are_found(clock, monkeypatch):
    scene = World(clock).until(a_short_night, "dusk").scene("medic")
    show, frame = game_pages.show, game_page.frame

    def stored(request, viewer, *args, **context):
        notebook.mark_read(viewer, viewer.channels[0], 1)
        response = show(request, viewer, *args, **context)
        response["Cache-Control"] = "max-age=60"
        return response

    def titled(viewer):
        return replace(frame(viewer), game=replace(frame(viewer).game, title="You are the Medic"))

    monkeypatch.setattr(game_pages, "show", stored)
    monkeypatch.setattr(game_page, "frame", titled)
    scene.glance()
    writes, cached, named = scene.faults
    assert "a GET writes" in writes
    assert "may be stored" in cached
    assert "“Medic” is in the address or title" in named
