"""The theme's forms lose nothing, and say what will become of what is written."""

import re
from io import BytesIO

import pytest
from PIL import Image

from games.forms.customs.custom_forms import WillForm
from games.selectors.theme import naming, places
from tests.afterwards.endings import end
from tests.table import STARCRAFT, start_game, words
from tests.theme.writing import pictures_in, portrays, saved, writes
from tests.thread.thread import gif


def version(response):
    return re.search(r'name="version" value="(\w+)"', response.text)[1]


def sheet(member):
    return f"theme/characters/{places.of(member.viewer.seat)}/"


@pytest.mark.parametrize("path", ["theme/write/dawn-1/", None], ids=["story", "character"])
def test_a_stale_form_is_refused_once_and_kept(village, path):
    mod, path = village.mod, path or sheet(village.ada)
    old = version(mod.get(path))
    for _twice in range(2):
        saved(mod.submits(path, text="Newer words", version=old))
    previewed = mod.submits(path, text="Older words", version=old, preview="yes")

    refused = mod.submits(path, text="Older words", version=version(previewed))

    assert "changed in another tab" in words(refused)
    assert "Older words" in refused.text
    assert "Newer words" in mod.sees("theme/")
    saved(mod.submits(path, text="Older words", version=version(refused)))
    assert "Older words" in mod.sees("theme/")


def test_a_long_text_is_refused_whole_and_never_cut(village):
    page = portrays(village, village.ada, text="x" * 5001)

    assert "at most 5000 characters" in words(page)
    assert "x" * 5001 in page.text
    assert not re.search("<textarea[^>]*maxlength", page.text + str(WillForm()))


def test_a_long_will_is_refused_and_kept(clock):
    table = start_game(clock, STARCRAFT, allows_wills=True)

    page = words(table.medic.submits("will/", will="x" * 1001))

    assert "at most 1000 characters" in page
    assert "x" * 1001 in page


def test_an_animation_plays_and_both_its_files_wait_for_the_story(night_one):
    saved(writes(night_one, "dawn-1", "Fog.", picture=gif()))
    [still] = pictures_in(night_one.mod.get("theme/"))
    both = [still, f"{still}?play"]
    assert [night_one.medic.get(each).status_code for each in both] == [404, 404]

    assert night_one.close().startswith("Fog. Nobody died")

    assert f'{still}?play"' in night_one.medic.get().text
    files = [BytesIO(night_one.medic.get(each).content) for each in both]
    assert [Image.open(each).n_frames for each in files] == [1, 3]


@pytest.mark.parametrize(
    ("story", "word"),
    [("The Zergs weep.", "Zerg"), ("The Zergs’ loss.", "Zerg"), ("Kerrigan's end.", "Kerrigan")],
)
def test_a_story_cannot_use_a_plural_or_part_of_a_name(night_one, story, word):
    page = words(portrays(night_one, night_one.inf, name="Sarah Kerrigan", death=story))

    assert f"The story says “{word}”" in page
    assert "cannot judge an allusion" in page


def test_a_story_may_use_the_small_words_of_a_name(night_one):
    reply = portrays(night_one, night_one.inf, name="The Queen of Blades", death="The end of it.")

    assert "Saved." in words(reply)


@pytest.mark.parametrize(
    ("one", "many"), [("werewolf", "werewolves"), ("spy", "spies"), ("witch", "witches")]
)
def test_plurals_are_found_either_way(one, many):
    assert naming.is_in(many, one)
    assert naming.is_in(one, many, may_be_plural=True)


def test_a_story_form_says_first_that_its_report_has_gone_out(day_one):
    assert "has gone out" in day_one.mod.sees("theme/write/dawn-1/")
    assert "has gone out" not in day_one.mod.sees("theme/write/dawn-2/")


def test_a_late_opening_post_says_where_it_will_appear(night_one):
    assert "only on the rules page" in night_one.mod.sees("theme/write/opening/")


def test_a_dead_characters_form_says_that_the_thread_keeps_the_old_one(village):
    village.mod.rules("kill", village.ada)

    assert "the thread keeps" in village.mod.sees(sheet(village.ada))
    assert "the thread keeps" not in village.mod.sees(sheet(village.bram))


def test_a_form_says_first_that_the_game_is_over(village):
    assert "its theme cannot change" in end(village, "town").mod.sees(sheet(village.ada))


@pytest.mark.parametrize("text", ["one[hr]two", "one\n[HR][/hr]\ntwo", "one\n\n[hr]\n\ntwo"])
def test_hr_draws_a_line(night_one, text):
    night_one.medic.posts(text)

    post = night_one.game.posts.latest("pk")
    assert post.html.replace("\n", "") == "<p>one</p><hr><p>two</p>"
    assert post.plain.split() == ["one", "two"]
