"""Reactions: who may give one (M15, M20), whose it is, and how it reaches an open page."""

import json
from dataclasses import replace

import pytest

from games.models import Game, Post
from games.selectors.afterwards import own_data
from games.selectors.thread import posts, reactions
from games.services import limits
from tests.afterwards.endings import end
from tests.polling import DJANGO, QUIET, OpenPage
from tests.table import STARCRAFT, start_game, words
from tests.thread.reacting import reacts, seen_by, shown
from tests.thread.test_channels_of_roles import night  # noqa: F401
from tests.thread.thread import last_post


def says(member, text="Good evening", channel=None):
    assert member.posts(text, channel) == ""
    return last_post(member.table).number


def sets(table, **terms):
    Game.objects.filter(slug=table.slug).update(**terms)
    table.mod.posts("A word from the moderator")  # so that everyone's pages are drawn afresh


@pytest.fixture
def post(day_one):
    return says(day_one.ghost)


def test_everyone_sees_who_reacted_and_each_sees_their_own_marked(day_one, post):
    reacts(day_one.tech, post, "😂")
    reacts(day_one.medic, post)
    reacts(day_one.mod, post)

    assert seen_by(day_one.member()) == ["👍 Medic, Mod", "😂 Tech"]
    assert seen_by(day_one.medic) == ["👍 Medic, Mod*", "😂 Tech"]
    assert seen_by(day_one.mod) == ["👍 Medic, Mod*", "😂 Tech"]
    assert "👍 Medic , Mod 😂 Tech" in day_one.member().sees(f"posts/{post}/reactions/")


def test_a_reaction_sent_twice_counts_once_and_can_be_taken_back(day_one, post):
    assert reacts(day_one.medic, post) == reacts(day_one.medic, post) == ""
    assert reacts(day_one.tech, post, back=True) == ""
    assert seen_by(day_one.ghost) == ["👍 Medic"]

    reacts(day_one.medic, post, back=True)

    assert seen_by(day_one.ghost) == []


def test_a_plain_form_returns_to_the_post_or_says_why_not(day_one, post):
    taken = day_one.medic.submits(f"posts/{post}/react/", emoji="👍")
    refused = day_one.medic.submits(f"posts/{post}/react/", emoji="💯")

    assert taken.redirect_chain[-1][0].endswith(f"#post-{post}")
    assert "A reaction is one of these: 👍" in words(refused)


def test_the_dead_and_spectators_can_neither_react_nor_take_one_back(day_one, post):
    reacts(day_one.medic, post)
    day_one.mod.rules("kill", day_one.medic)

    assert reacts(day_one.medic, post, back=True) == day_one.medic.posts("Hello") != ""
    assert "You are watching" in reacts(day_one.member("Nell"), post)
    assert 'class="react"' not in day_one.member("Nell").get().text
    assert seen_by(day_one.ghost) == ["👍 Medic"]


def test_a_silenced_player_cannot_react_and_nor_can_a_closed_channel(night):  # noqa: F811
    in_den = says(night.finn, channel="den")
    night.finn.orders("silence", night.eve)
    night.close()

    assert "You have been silenced" in reacts(night.eve, says(night.ada))
    assert "closed by day" in reacts(night.finn, in_den, channel="den")


def test_on_a_quiet_night_only_a_moderator_reacts_in_the_thread(guild):
    assert reacts(guild.stone, 1) == guild.stone.posts("Hello") != ""
    assert reacts(guild.mod, 1) == ""


def test_a_reaction_meant_for_a_phase_that_has_ended_is_refused(day_one, post):
    assert "Night 1 has ended" in reacts(day_one.medic, post, phase=1)


def test_a_reaction_uses_up_no_post_but_needs_one_left(day_one, post):
    sets(day_one, post_limit=1)

    assert reacts(day_one.medic, post) == day_one.medic.posts("My one post") == ""
    assert "used all your posts" in reacts(day_one.medic, post, "👀")


def test_a_host_can_turn_reactions_off(day_one, post):
    reacts(day_one.medic, post)
    sets(day_one, bans_reactions=True)

    assert "turned reactions off" in reacts(day_one.tech, post)
    assert seen_by(day_one.medic) == []
    assert 'class="react"' not in day_one.medic.get().text


def test_a_whisper_takes_no_reactions(day_one):
    viewer = day_one.medic.viewer

    assert "whisper" in reactions.why_none(viewer, replace(viewer.thread, key="@whisper:1:2"))


def test_a_hidden_post_hides_its_reactions_until_it_is_restored(day_one, post):
    reacts(day_one.medic, post)
    day_one.mod.submits(f"posts/{post}/hide/", reason="Rude")

    assert seen_by(day_one.tech) == []
    assert day_one.tech.get(f"posts/{post}/reactions/").status_code == 404
    assert day_one.tech.submits(f"posts/{post}/react/", emoji="👍").status_code == 404
    assert "hidden post" in reacts(day_one.mod, post)

    day_one.mod.submits(f"posts/{post}/hide/", reason="On second thoughts")
    assert seen_by(day_one.tech) == ["👍 Medic"]


def test_a_replacement_takes_over_the_seats_reactions(clock):
    table = start_game(clock, STARCRAFT, anonymous=True)
    table.close()
    alias, nell = table.medic.viewer.seat.name, table.member("Nell")
    reacts(table.medic, 1)
    table.mod.submits(f"dashboard/seats/{table.medic.key}/replace/", reason="Away", newcomer="Nell")

    assert seen_by(nell) == [f"👍 {alias}*"]
    assert reacts(nell, 1, back=True) == ""
    assert seen_by(table.tech) == []


def test_a_mediums_reaction_has_no_name_until_the_end_even_when_dead(night):  # noqa: F811
    asked = says(night.bram, channel="séance")
    reacts(night.ada, asked, channel="séance", nameless="yes")
    night.mod.rules("kill", night.ada)

    assert seen_by(night.bram, "séance") == ["👍 A nameless voice"]
    assert seen_by(night.mod, "séance") == ["👍 Ada"]
    assert "now carry your name" in reacts(night.ada, asked, "👀", "séance", nameless="yes")

    night.mod.rules("abandon")
    assert seen_by(night.bram, "séance") == ["👍 Ada"]


def test_after_the_end_any_member_may_react_and_quote(day_one, post):
    nell = end(day_one, "zerg").member("Nell")

    assert reacts(nell, post) == ""
    assert seen_by(nell) == ["👍 Nell*"]
    assert "Quote" in nell.sees()

    nell.user.delete()
    day_one.mod.posts("Good game")
    assert seen_by(day_one.medic) == []


def test_giving_and_taking_back_both_count_against_the_limit(day_one, post, clock):
    for turn in range(limits.REACTIONS_A_MINUTE.most):
        assert reacts(day_one.medic, post, back=turn % 2) == ""

    assert "60 reactions a minute" in reacts(day_one.medic, post)
    clock.run(minutes=1)
    assert reacts(day_one.medic, post) == ""


def test_a_post_with_all_the_reactions_it_may_have_can_still_lose_one(day_one, post, monkeypatch):
    monkeypatch.setattr(limits, "REACTIONS_TO_A_POST", replace(limits.REACTIONS_TO_A_POST, most=1))
    reacts(day_one.medic, post)

    assert "reactions to one post" in reacts(day_one.tech, post)
    assert reacts(day_one.medic, post, back=True) == ""


def test_reactions_are_in_the_export_the_transcript_and_a_members_own_data(day_one, post):
    reacts(day_one.medic, post)
    key, visitor = day_one.medic.key, end(day_one, "zerg").member()

    exported = json.loads(visitor.get("export/json/").getvalue())["channels"][0]["posts"][post - 1]
    [own] = dict(own_data.files(day_one.medic.user))[f"games/{day_one.slug}.json"]["reactions"]
    assert exported["reactions"] == {"👍": [{"seat": key, "name": "Medic"}]}
    assert "👍 <bdi>Medic" in visitor.get("export/html/").getvalue().decode()
    assert (own["number"], own["emoji"], own["taken_back"]) == (post, "👍", False)


# Open pages


def test_an_open_page_gets_the_reactions_alone_and_ahead_of_django(day_one, post):
    page = OpenPage(day_one.tech)
    reacts(day_one.medic, post)

    assert shown(page.short_cut()) == ["👍 Medic"]
    assert "Good evening" not in page.poll()
    assert page.poll() == QUIET


@pytest.mark.parametrize("who", ["medic", "mod"])
def test_an_open_page_keeps_its_readers_own_reaction_marked(day_one, post, who):
    reacts(reader := getattr(day_one, who), post)
    page = OpenPage(reader)
    reacts(day_one.tech, post)

    assert page.short_cut() == DJANGO
    assert shown(page.poll()) == [f"👍 {reader.name}, Tech*"]


def test_a_reaction_after_an_edit_does_not_lose_the_edit(day_one, post):
    reacts(day_one.marine, post)
    page = OpenPage(day_one.tech)
    day_one.ghost.submits(f"posts/{post}/edit/", text="Good morning")
    reacts(day_one.medic, post)

    reply = page.poll()

    assert "Good morning" in reply
    assert shown(reply) == ["👍 Marine, Medic"]


def test_an_earlier_page_gets_the_reactions_to_its_own_posts(day_one, post):
    for number in range(posts.PAGE):
        last = says([day_one.medic, day_one.ghost][number % 2], f"Post {number}")
    page = OpenPage(day_one.tech, "?page=1")
    reacts(day_one.medic, post)
    reacts(day_one.medic, last, "👀")

    assert shown(page.poll()) == ["👍 Medic"]


def test_a_reaction_in_private_wakes_only_that_channels_readers(night):  # noqa: F811
    asked = says(night.ada, channel="séance")
    inside, outside = OpenPage(night.bram, night.bram.channel("séance")), OpenPage(night.eve)
    reacts(night.ada, asked, channel="séance")

    assert shown(inside.poll()) == ["👍 A nameless voice"]
    assert outside.poll() == QUIET


def test_a_reaction_makes_no_post_unread_or_edited(day_one, post):
    day_one.tech.submits("read/", number=post)
    reacts(day_one.medic, post)

    assert "data-caught-up" in day_one.tech.get().text
    assert Post.objects.get(number=post, channel="thread").edited_at is None
